regions.global @counter : i64
func.func @all() {
  regions.scope {
    %counter_value = read @counter : i64
    end %counter_value : i64
  } finally {
  }
  regions.cases {
    regions.end
  }, {
    regions.jump ^bb1[^bb1, ^bb2]
  ^bb1:  // 2 preds: ^bb0, ^bb0
    regions.end
  ^bb2:  // pred: ^bb0
    regions.end
  }
  return
}

// -----

// expected-error @+1 {{failed to verify that it names a global of its type}}
%0 = regions.read @missing : i64

// -----

// expected-error @+1 {{expects parent op to be one of 'regions.scope, regions.cases'}}
regions.end

// -----

// expected-error @+1 {{region #0 ('body') failed to verify constraint: region with 1 blocks}}
"regions.scope"() ({}, {}) : () -> ()
