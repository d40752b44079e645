enums.set off
enums.set "two words" else in mask write
enums.set on mask "both, run" access<both, run>
enums.set on access<none>

// -----

// expected-error @+1 {{expected string or keyword containing one of the following enum values for attribute 'mode' [off, on, in, two words]}}
enums.set dim

// -----

// expected-error @+1 {{attribute 'mode' failed to satisfy constraint: allowed 32-bit signless integer cases: 0, 1, 5, 7}}
"enums.set"() <{mode = 2 : i32}> : () -> ()

// -----

// expected-error @+1 {{failed to verify that what is off is not written}}
enums.set off access<write>
