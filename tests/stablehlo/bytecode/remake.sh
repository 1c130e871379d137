#!/bin/sh
# Remakes each NAME.vN.mlirbc here from ../NAME.mlir. Needs a Python with jaxlib 0.10.2.
set -eu
cd "$(dirname "$0")"
for file in *.v?.mlirbc; do
    name=${file%.mlirbc}
    "${PYTHON:-python3}" ../jaxlib_opt.py --emit-bytecode --emit-bytecode-version="${name##*.v}" "../${name%.v?}.mlir" >"$file"
done
