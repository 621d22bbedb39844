package yhvml

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"deadreckon/game/behavior"
)

type (
	value      = behavior.Value
	nativeFunc = func(*behavior.Task, []value) value
)

// universe holds the names that the language and the game give.
func universe(env Environment) *scope {
	s := (*scope)(nil).inner()
	for name, check := range specials() {
		s.names[name] = symbol{special: check}
	}
	random := env.RandomOf
	if random == nil {
		source := rand.New(rand.NewPCG(1, 1))
		random = func(*behavior.Task) *rand.Rand { return source }
	}
	s.define(standardBuiltins(random), []Constant{
		{"true", boolType, behavior.Bool(true)},
		{"false", boolType, value{}},
		{"none", noneType, value{}},
		{"PI", floatType, behavior.Number(math.Pi)},
		{"active", stateType, behavior.Number(float64(behavior.Active))},
		{"suspended", stateType, behavior.Number(float64(behavior.Suspended))},
		{"terminated", stateType, behavior.Number(float64(behavior.Terminated))},
	})
	s = s.inner()
	s.define(env.Builtins, env.Constants)
	return s
}

func (s *scope) define(builtins []Builtin, constants []Constant) {
	for _, b := range builtins {
		if first := s.names[b.Name]; first.builtin != nil && !first.builtin.Property && !b.Property {
			s.names[b.Name] = symbol{builtin: first.builtin, otherForms: append(first.otherForms, &b)}
		} else {
			s.names[b.Name] = symbol{builtin: &b}
		}
	}
	for _, c := range constants {
		s.names[c.Name] = symbol{value: &node{form: formConstant, typ: c.Type, value: c.Value}}
	}
}

func specials() map[string]special {
	return map[string]special{
		"wait":        checkWait,
		"PBehCall":    checkPBehCall,
		"SetBehState": withArgs("behavior, state", checkSetBehState),
		"BehState":    withArgs("behavior", checkBehState),
		"SetBehOrder": checkSetBehOrder,
		"Lock":        checkLock,
		"Unlock":      checkUnlock,

		"print":  checkPrint,
		"string": withArgs("value", checkString),
		"float":  checkFloat,
		"int":    intrinsic(opTrunc, intType, floatType),
		"vec":    checkVec,

		"abs":      numeric("number", opAbs),
		"min":      numeric("number, number", opMin),
		"max":      numeric("number, number", opMax),
		"clamp":    numeric("number, low, high", opMax, opMin),
		"floor":    intrinsic(opFloor, intType, floatType),
		"sqrt":     intrinsic(opSqrt, floatType, floatType),
		"length":   intrinsic(opLength, floatType, vecType),
		"distance": intrinsic(opDistance, floatType, vecType, vecType),
		"dot":      intrinsic(opDot, floatType, vecType, vecType),
		"unit":     intrinsic(opUnit, vecType, vecType),
		"limit":    intrinsic(opLimit, vecType, vecType, floatType),
		"perp":     intrinsic(opPerp, vecType, vecType),

		"len":      withArgs("list", checkLen),
		"contains": withArgs("list, item", checkContains),
		"append":   listEdit("list, item", appendBuiltin),
		"insert":   listEdit("list, index, item", insertBuiltin),
		"remove":   listEdit("list, index", removeBuiltin),
		"clear":    listEdit("list", clearBuiltin),
	}
}

func standardBuiltins(random func(*behavior.Task) *rand.Rand) []Builtin {
	const cheap, costly = 3, 8
	one, two := []typ{floatType}, []typ{floatType, floatType}
	number := func(name string, params []typ, result typ, cost behavior.Units, f func(args []value) float64) Builtin {
		return Builtin{Name: name, Params: params, Result: result, Cost: cost, Func: func(t *behavior.Task, args []value) value {
			x := f(args)
			if result == intType && !fitsInt(x) {
				t.Fail(errOverflow)
			}
			return value{X: x}
		}}
	}
	return []Builtin{
		number("sin", one, floatType, costly, func(a []value) float64 { return math.Sin(a[0].X) }),
		number("cos", one, floatType, costly, func(a []value) float64 { return math.Cos(a[0].X) }),
		number("pow", two, floatType, 2*costly, func(a []value) float64 { return math.Pow(a[0].X, a[1].X) }),
		number("atan2", two, floatType, costly, func(a []value) float64 { return math.Atan2(a[0].X, a[1].X) }),
		number("angle", []typ{vecType}, floatType, costly, func(a []value) float64 { return math.Atan2(a[0].Y, a[0].X) }),
		number("round", one, intType, cheap, func(a []value) float64 { return math.Round(a[0].X) }),
		number("ceil", one, intType, cheap, func(a []value) float64 { return math.Ceil(a[0].X) }),
		{Name: "random", Params: two, Result: floatType, Cost: cheap, Func: func(t *behavior.Task, a []value) value {
			return value{X: a[0].X + (a[1].X-a[0].X)*random(t).Float64()}
		}},
		{Name: "chance", Params: one, Result: boolType, Cost: cheap, Func: func(t *behavior.Task, a []value) value {
			return behavior.Bool(random(t).Float64() < a[0].X)
		}},
		{Name: "rotate", Params: []typ{vecType, floatType}, Result: vecType, Cost: costly, Func: func(_ *behavior.Task, a []value) value {
			sin, cos := math.Sincos(a[1].X)
			return value{X: a[0].X*cos - a[0].Y*sin, Y: a[0].X*sin + a[0].Y*cos}
		}},
		{Name: "now", Result: floatType, Cost: cheap, Func: func(t *behavior.Task, _ []value) value {
			return value{X: float64(t.Now()) / float64(time.Millisecond)}
		}},
		{Name: "exists", Params: []typ{entityType}, Result: boolType, Cost: cheap, Func: func(_ *behavior.Task, a []value) value {
			return behavior.Bool(a[0].Entity().Exists())
		}},
		{Name: "find", Params: []typ{stringType}, Result: entityType, Cost: cheap, Func: func(t *behavior.Task, a []value) value {
			return t.Find(a[0].Text()).Value()
		}},
		{Name: "fail", Params: []typ{stringType}, Cost: costly, Func: func(t *behavior.Task, a []value) value {
			t.Fail(fmt.Errorf("%.200s", a[0].Text()))
			return value{}
		}},
	}
}

// castBuiltin gives its argument if that is of kind k, and otherwise none.
func castBuiltin(k *kind) *Builtin {
	return &Builtin{Result: typ(k.name), Cost: 2, Func: func(_ *behavior.Task, args []value) value {
		if e := args[0].Entity(); e != nil && e.Kind() == k.kind {
			return e.Value()
		}
		return value{}
	}}
}
