// RUN: extract %s --function first
// RUN: opt %s --emit-bytecode | extract - --function @first | opt
// RUN: opt %s --emit-bytecode --emit-bytecode-version=0 | extract - --function kernels::blur | opt
// RUN: opt %s --emit-bytecode | extract - --function blur
// RUN: opt %s --emit-bytecode | extract - --function frist
// RUN: extract %s --function table -o %t/out
// RUN: inspect %t/out

memref.global "private" constant @table : memref<2xi8> = dense_resource<used>
memref.global "private" constant @spare : memref<2xi8> = dense_resource<unused>

func.func @first() {
  call @even() : () -> ()
  "my.launch"() {kernel = @kernels::@blur} : () -> ()
  return
}

func.func @second() {
  call @even() : () -> ()
  %0 = memref.get_global @spare : memref<2xi8>
  return
}

func.func private @even() {
  call @odd() : () -> ()
  return
}

func.func private @odd() {
  %0 = memref.get_global @table : memref<2xi8>
  call @even() : () -> ()
  return
}

module @kernels {
  func.func @blur() {
    call @helper() : () -> ()
    return
  }
  func.func private @helper()
  func.func private @sharpen()
}

module @older {
  func.func private @blur()
}

"my.initializer"() {of = @table} : () -> ()
"my.initializer"() {of = @spare} : () -> ()

{-# dialect_resources: {builtin: {used: "0x010000000102", unused: "0x010000000304"}} #-}
