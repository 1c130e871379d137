#!/bin/sh
# Remakes model.mlirbc from model.mlir with upstream's tool, so that the example is a file that mirlo did not write.
set -eu
cd "$(dirname "$0")"
mlir-opt-22 model.mlir --emit-bytecode -o model.mlirbc
