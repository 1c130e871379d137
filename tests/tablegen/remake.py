#!/usr/bin/env python3
"""Makes ../examples/shop.json of shop.td. It needs llvm-tblgen-22 and MLIR 22's headers.

A whole dump has a thousand records and their documentation. This keeps the records that the dialect leads to, one on
each line, without the fields that are empty or are only for people and for the C++ generator.
"""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ROOTS = ["Dialect", "Op", "AttrOrTypeDef", "EnumInfo", "EnumAttr", "TypeDef", "AttrDef"]
UNWANTED = re.compile(
    r"!fields|!locs|!name|description|printable|methods|verify|returnType|builderCall|hashProperty|optionalParser"
    r"|(extra|convert|constBuilder|assign|parameterP|underlying|readFrom|writeTo).*|.*FnName"
)


def pruned(value: Any) -> Any:
    if isinstance(value, list):
        return [pruned(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "def" in value:
        return {"def": value["def"]}
    wanted = (key for key in value if not UNWANTED.fullmatch(key) and (value[key] or key == "value"))
    # All that counts of these is that they are there.
    return {key: "..." if key in ("parser", "printer") else pruned(value[key]) for key in wanted}


def main() -> None:
    command = ["llvm-tblgen-22", "--dump-json", "-I", "/usr/lib/llvm-22/include", str(HERE / "shop.td")]
    dump = json.loads(subprocess.check_output(command))
    pending = [name for root in ROOTS for name in dump["!instanceof"][root] if "shop.td" in dump[name]["!locs"][-1]]
    records: dict[str, str] = {}
    while pending:
        name = pending.pop()
        if name not in records:
            records[name] = json.dumps(pruned(dump[name]), separators=(",", ":"))
            pending += re.findall(r'"def":"(\w+)"', records[name])
    classes = {root: [name for name in dump["!instanceof"][root] if name in records] for root in ROOTS}
    lines = ['"!tablegen_json_version":1', f'"!instanceof":{json.dumps(classes, separators=(",", ":"))}']
    lines += [f'"{name}":{record}' for name, record in sorted(records.items())]
    (HERE / "../examples/shop.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
