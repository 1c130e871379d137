// locations.mlir with one op from another line.
"my.unplaced"() : () -> ()
"my.kept"() : () -> () loc("model.py":1:2)
"my.moved"() : () -> () loc("model.py":5:4)
