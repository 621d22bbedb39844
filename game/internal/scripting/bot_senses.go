package scripting

import "deadreckon/game/behavior/yhvml"

func botSenses() []yhvml.Builtin { return nil }
