#!/bin/sh
# Remakes each NAME.vN.mlirbc from NAME.mlir, whose first line lists the versions. Needs mlir-opt 22.
set -eu
cd "$(dirname "$0")"
for source in *.mlir; do
    for version in $(sed -n '1s|^// versions:||p' "$source"); do
        "${MLIR_OPT:-mlir-opt-22}" --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version="$version" \
            "$source" -o "${source%.mlir}.v$version.mlirbc"
    done
done
