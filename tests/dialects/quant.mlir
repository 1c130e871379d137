// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

!whole = !quant.uniform<i8:f32, 0.5>
!axis = !quant.uniform<i8:f32:1, {0.5,0.25}>
!blocks = !quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>

func.func private @any(!quant.any<u4>, !quant.any<si8<-7:7>:f16>)
func.func private @calibrated(!quant.calibrated<bf16<-0.1:2.5>>)
func.func private @whole(!quant.uniform<u32<1:4294967295>:f64, 0.1:-3>, !quant.uniform<i16<-32768:32767>:f16, 65504.0:0>)
func.func private @axis(!quant.uniform<ui8:f32:0, {1.0:200, 2.0}>)
func.func private @blocks(!quant.uniform<u8:f16:{0:1, 2:8}, {{{0.1:200, 2.0}}, {{3.0, 4.0:7}}}>)
func.func private @one_block(!quant.uniform<i4:f32:{}, {{1.0:-8}}>)

func.func @casts(%x: f32, %t: tensor<?x2xf32>, %u: tensor<*xf32>, %w: tensor<3x4xi8>) {
  %0 = quant.qcast %x : f32 to !whole
  %1 = quant.dcast %0 : !whole to f32
  %2 = quant.scast %0 : !whole to i8
  %3 = quant.qcast %t : tensor<?x2xf32> to tensor<?x2x!axis>
  %4 = quant.qcast %u : tensor<*xf32> to tensor<*x!axis>
  %5 = quant.scast %w : tensor<3x4xi8> to tensor<3x4x!blocks>
  %6 = quant.qcast %x : f32 to !quant.any<i8:f32>
  %7 = quant.qcast %x : f32 to !quant.calibrated<f32<0.0:1.0>>
  return
}
