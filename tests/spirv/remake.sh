#!/bin/sh
# Remakes each NAME.spv from the shader or the assembly beside it. Needs glslang and SPIRV-Tools.
set -eu
cd "$(dirname "$0")"
for source in *.comp *.frag; do
    glslang --quiet --target-env vulkan1.1 "$source" -o "${source%.*}.spv"
done
# Its debug information names the working directory.
cp traced.frag /tmp
(cd /tmp && glslang --quiet --target-env vulkan1.1 -gVS traced.frag -o traced.spv && rm traced.frag)
mv /tmp/traced.spv .
spirv-opt --ssa-rewrite --eliminate-dead-code-aggressive early-exits.spv -o early-exits.spv
spirv-opt --ssa-rewrite --eliminate-dead-branches --merge-blocks --redundancy-elimination \
    --eliminate-dead-code-aggressive detours.spv -o detours.spv
for source in *.spvasm; do
    spirv-as --target-env "spv$(sed -n '1s/^; Version: //p' "$source")" "$source" -o "${source%.*}.spv"
done
for binary in *.spv; do
    spirv-val "$binary"
done
