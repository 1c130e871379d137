// RUN: import-dialect ../examples/shop.json
