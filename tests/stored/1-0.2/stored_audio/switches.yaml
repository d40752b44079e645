# So many classes that the dialect's module is split into parts.
odsgen: 1
enums: {
  Switch0: &switch {cases: [off, on]},
  Switch1: *switch, Switch2: *switch, Switch3: *switch, Switch4: *switch, Switch5: *switch, Switch6: *switch,
  Switch7: *switch, Switch8: *switch, Switch9: *switch, Switch10: *switch, Switch11: *switch, Switch12: *switch,
  Switch13: *switch, Switch14: *switch, Switch15: *switch, Switch16: *switch, Switch17: *switch, Switch18: *switch,
  Switch19: *switch, Switch20: *switch, Switch21: *switch, Switch22: *switch, Switch23: *switch, Switch24: *switch,
  Switch25: *switch, Switch26: *switch, Switch27: *switch, Switch28: *switch, Switch29: *switch, Switch30: *switch,
  Switch31: *switch, Switch32: *switch, Switch33: *switch, Switch34: *switch, Switch35: *switch, Switch36: *switch,
  Switch37: *switch, Switch38: *switch, Switch39: *switch, Switch40: *switch, Switch41: *switch, Switch42: *switch,
  Switch43: *switch, Switch44: *switch, Switch45: *switch, Switch46: *switch, Switch47: *switch, Switch48: *switch,
  Switch49: *switch, Switch50: *switch, Switch51: *switch, Switch52: *switch, Switch53: *switch, Switch54: *switch,
  Switch55: *switch, Switch56: *switch, Switch57: *switch, Switch58: *switch, Switch59: *switch, Switch60: *switch,
  Switch61: *switch, Switch62: *switch, Switch63: *switch, Switch64: *switch, Switch65: *switch, Switch66: *switch,
  Switch67: *switch, Switch68: *switch, Switch69: *switch, Switch70: *switch, Switch71: *switch, Switch72: *switch,
  Switch73: *switch, Switch74: *switch, Switch75: *switch, Switch76: *switch, Switch77: *switch, Switch78: *switch,
  Switch79: *switch, Switch80: *switch, Switch81: *switch, Switch82: *switch, Switch83: *switch, Switch84: *switch,
  Switch85: *switch, Switch86: *switch, Switch87: *switch, Switch88: *switch, Switch89: *switch, Switch90: *switch,
  Switch91: *switch, Switch92: *switch, Switch93: *switch, Switch94: *switch, Switch95: *switch, Switch96: *switch,
  Switch97: *switch, Switch98: *switch,
}
