#version 450
// What upstream can take only in a roundabout way.
layout(set = 0, binding = 0) buffer Data { uint values[]; };

void main() {
    uint a = values[0], b = values[1];
    // The `1` of `++` is signed, and the selection's result goes around the loop.
    for (uint i = 0u; i < 4u; i++) {
        if (a == 7u) a = 1u;
    }
    // The pointer is made inside the selection, which is left in two ways, and used after it.
    while (a > 2u) {
        if (b > 3u) {
            if (a == values[3]) break;
            values[a] = 1u;
        } else {
            a--;
            continue;
        }
        values[a] += 2u;
        a >>= 1u;
    }
    // The default edge takes one of the selection's two results.
    if (b == 9u) { a = 3u; b = values[2]; }
    switch (b) {
        case 1u: a = 5u;
    }
    // Two cases lead to a phi, which a third falls through to.
    switch (b) {
        case 4u: a *= 3u;
        case 5u: case 6u: a += b;
    }
    values[0] = a;
}
