// RUN: import-dialect missing.json
// RUN: import-dialect %s -o %t/none.dialect
// RUN: opt --dialect %t/none.dialect %s
// RUN: import-dialect ../examples/shop.json --name store
// RUN: import-dialect ../examples/shop.json -o %t/no/such/folder
// RUN: import-dialect
