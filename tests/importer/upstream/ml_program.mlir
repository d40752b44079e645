ml_program.global private mutable @count(0 : i32) : i32
ml_program.global public @table(dense<[1, 2]> : tensor<2xi8>) : tensor<?xi8> {note}
ml_program.global nested mutable @state : tensor<4xf32>
ml_program.global private mutable @outside(#ml_program.extern : tensor<4xf32>) : tensor<4xf32>
ml_program.func private @declared(i32) -> i32
ml_program.func @same(%x: i32) -> (i32 {demo.hint}) {
  ml_program.return %x : i32
}
ml_program.subgraph private @graph(i32) -> i32
ml_program.subgraph @step() -> i32 attributes {note} {
  %old, %read = ml_program.global_load_graph @count ordering(() -> !ml_program.token) : i32
  %start = ml_program.token
  %written = ml_program.global_store_graph @count = %old ordering(%read, %start -> !ml_program.token) : i32
  ml_program.output %old : i32
}
