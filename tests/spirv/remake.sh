#!/bin/sh
# Remakes each NAME.spv from the shader or the assembly beside it. Needs glslang and SPIRV-Tools.
set -eu
cd "$(dirname "$0")"
for source in *.comp *.frag; do
    glslang --quiet --target-env vulkan1.1 "$source" -o "${source%.*}.spv"
done
glslang --quiet --target-env vulkan1.1 -gVS traced.frag -o traced.spv
spirv-opt --ssa-rewrite --eliminate-dead-code-aggressive early-exits.spv -o early-exits.spv
for source in *.spvasm; do
    spirv-as --target-env "spv$(sed -n '1s/^; Version: //p' "$source")" "$source" -o "${source%.*}.spv"
done
for binary in *.spv; do
    spirv-val "$binary"
done
