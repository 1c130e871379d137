// RUN: inspect %s --json

"my.op"(
