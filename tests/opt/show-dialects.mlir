// RUN: opt --show-dialects
// DIFFERS: mlir-opt also lists its own test dialects.
