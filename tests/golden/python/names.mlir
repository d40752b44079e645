func.func @all(%arg0: i1) {
  %0 = names.1d.class %arg0{%arg0} (%arg0) 3 p <{_text = "a"}> {note}
   end?
  "names.all"(%0, %arg0) : (i1, i1) -> ()
  return
}

// -----

func.func @message(%c: i1) {
  // expected-error @+1 {{failed to verify that it's "{short}" \n ${x}}}
  %0 = names.1d.class %c{%c} () 10 end?
  return
}
