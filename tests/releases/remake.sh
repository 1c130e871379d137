#!/bin/sh
# Remakes each NAME@RELEASE.mlirbc from its text. Needs mlir-opt-RELEASE on the path: see docs/testing.md.
set -eu
cd "$(dirname "$0")"
for source in *@*.mlir; do
    name=${source%.mlir}
    "mlir-opt-${name#*@}" --emit-bytecode <"$source" -o "$name.mlirbc"
done
