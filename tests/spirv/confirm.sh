#!/bin/sh
# confirm.sh MIRLO: has spirv-val and mlir-translate 22 judge what mirlo makes of the files here.
set -eu
mirlo=$(realpath "$1")
cd "$(dirname "$0")"
upstream() { "${MLIR_TRANSLATE:-mlir-translate-22}" --no-implicit-module --serialize-spirv; }
for binary in *.spv; do
    "$mirlo" translate --deserialize-spirv "$binary" | "$mirlo" translate --serialize-spirv | spirv-val -
done
for name in early-exits detours nested-loops constants textured traced; do
    "$mirlo" translate --deserialize-spirv --spirv-upstream-form $name.spv | upstream | spirv-val -
    "$mirlo" translate --serialize-spirv --spirv-upstream-form $name.spv | spirv-val -
done
"$mirlo" opt --strip-debuginfo --keep-format traced.spv | spirv-val -
for text in structured.mlir graph.mlir; do
    "$mirlo" translate --serialize-spirv $text | spirv-val -
done
echo "spirv-val accepts them all"
