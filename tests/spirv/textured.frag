#version 450
layout(set = 0, binding = 0) uniform Material { vec4 tint; };
layout(set = 1, binding = 2) uniform sampler2D layers[2];
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    colour = tint * mix(texture(layers[0], uv), textureLod(layers[1], uv, 1.0), vec4(0.5));
}
