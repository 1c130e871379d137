// RUN: diff %s locations.edited.mlir
// RUN: diff %s locations.edited.mlir --locations

"my.unplaced"() : () -> ()
"my.kept"() : () -> () loc("model.py":1:2)
"my.moved"() : () -> () loc("model.py":3:4)
