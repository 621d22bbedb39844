package yhvml

import "deadreckon/game/behavior/yhvml/internal/syntax"

// isPureCall reports whether a call does nothing but give a value.
func (c *checker) isPureCall(x *syntax.Call, n *node) bool {
	if n.typ == voidType || n.typ == badType {
		return false
	}
	name := calleeName(x.Callee)
	found, _ := c.scope.find(name, symbol.isCallable)
	return found.builtin != nil && found.builtin.Effects == 0 || found.kind != nil || found.special != nil && name != "remove"
}

// warnings lists the code that has no effect, and the text that is not UTF-8.
func warnings(file *syntax.File, u unit, name string) Errors {
	found := problems{file: name}
	for _, at := range file.NotUTF8 {
		found.add(at, "this text is not UTF-8, so its accents and other letters outside ASCII will not show: save the file as UTF-8")
	}
	runs := map[*function]bool{}
	for _, k := range u.kinds {
		for _, f := range k.code() {
			runs[f] = true
		}
		for _, b := range k.behaviorDefs {
			if trigger := b.syntax.Trigger.Text; (trigger == "" || trigger == "call") && !b.named {
				found.add(b.at, "%s never runs: it has no trigger, and nothing calls it", b.name)
			}
		}
	}
	for _, f := range u.declared {
		if !runs[f] {
			found.add(f.at, "%s never runs: no entity calls it", f.name)
		}
	}
	for _, n := range u.unusedResults {
		found.add(n.at, "this call has no effect: it only gives a value, which is not used")
	}
	for _, at := range u.unreached {
		found.add(at, "this is never reached")
	}
	return found.sorted()
}
