#!/bin/sh
# Has each release of mlir-opt read what mirlo, the argument, saves or retargets for it. Needs what remake.sh does.
set -eu
mirlo=$(realpath "$1")
cd "$(dirname "$0")"
result=$(mktemp)
trap 'rm "$result"' EXIT
for file in *@*.mlirbc; do
    name=${file%.mlirbc}
    "$mirlo" opt "$file" --emit-bytecode -o "$result"
    "mlir-opt-${name#*@}" -o /dev/null <"$result"
done
for file in *@*.mlirbc downgrade.mlir; do
    for release in 16 17 19 20 21 22 24; do
        if "$mirlo" retarget "$file" --mlir $release -o "$result"; then
            "mlir-opt-$release" -o /dev/null <"$result"
        fi
    done
done
echo "every release reads what was written for it"
