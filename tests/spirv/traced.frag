#version 450
layout(location = 0) out float depth;

void main() {
    float half_way = 0.5;
    depth = sqrt(half_way);
}
