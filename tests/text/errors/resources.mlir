// RUN: opt %s --split-input-file

{-# other_resources: {} #-}
// -----
{-# dialect_resources: {builtin: {a: "0x0100"}} #-}
// -----
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}
// -----
{-# dialect_resources: {builtin: {a: "0x010000000"}} #-}
// -----
{-# dialect_resources: {builtin: {a: true}} #-}
// -----
{-# external_resources: {my_tool: {a: 1}} #-}
// -----
{-# external_resources: {} }
