#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8, local_size_y = 2) in;
layout(set = 0, binding = 0) buffer Totals { int total; };

void main() {
    for (int row = 0; row < 4; row++) {
        [[dont_unroll]] for (int i = 0; i < 100; i++) total += i;
        [[unroll]] for (int j = 0; j < 3; j++) total *= j;
    }
}
