package yhvml

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"deadreckon/game/behavior"
)

// FuzzCompile checks that any bytes get errors with places, or a program that runs without a panic.
func FuzzCompile(f *testing.F) {
	for name, source := range samples(f, "*") {
		if name != "faults.yhv" { // its runaways make it slow, so it goes in line by line
			f.Add([]byte(source))
			continue
		}
		for part := range strings.SplitSeq(source, "\nentity ") {
			f.Add([]byte("entity " + part))
		}
	}
	f.Fuzz(compileAndRun)
}

func compileAndRun(t *testing.T, source []byte) {
	s, err := open(source, 3000, upTo)
	if err == nil {
		s.steps(20)
		return
	}
	list, _ := errors.AsType[Errors](err)
	if len(list) == 0 || list[0].Line < 1 || list[0].Col < 1 {
		t.Fatalf("an error with no place: %v", err)
	}
}

// FuzzWords swaps words within the samples. Far more of these pass the checker than of random bytes.
func FuzzWords(f *testing.F) {
	all := samples(f, "run")
	var texts [][]string
	for _, name := range []string{"values.yhv", "entities.yhv", "conflicts.yhv", "faults.yhv"} {
		spaced := all[name]
		for _, mark := range "(){}[],;" {
			spaced = strings.ReplaceAll(spaced, string(mark), " "+string(mark)+" ")
		}
		texts = append(texts, strings.Split(spaced, " "))
	}
	for seed := range uint64(30) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		words := append([]string(nil), texts[random.IntN(len(texts))]...)
		for range 8 {
			at := random.IntN(len(words))
			was := words[at]
			words[at] = words[random.IntN(len(words))]
			if _, err := Compile("", []byte(strings.Join(words, " ")), Environment{}); err != nil {
				words[at] = was
			}
		}
		compileAndRun(t, []byte(strings.Join(words, " ")))
	})
}

// author writes random code, and works out in Go what it must give.
type author struct {
	*rand.Rand
	values [4]int
}

// The same four numbers live in a local, an attribute, a list and another's attribute.
var places = [4]string{"a", "b", "l[1]", "me.c"}

func (w *author) number(depth int) (string, int) {
	if depth == 0 {
		if i := w.IntN(6); i < len(places) {
			return places[i], w.values[i]
		}
		n := w.IntN(9)
		return fmt.Sprint(n), n
	}
	x, a := w.number(w.IntN(depth))
	y, b := w.number(depth - 1)
	cond, holds := w.truth(depth - 1)
	switch w.IntN(9) {
	case 0:
		return "(" + x + " + " + y + ")", a + b
	case 1:
		return "(" + x + " - " + y + ")", a - b
	case 2:
		return "(" + x + " * " + y + " % 97)", a * b % 97
	case 3:
		return "(" + x + " / (abs(" + y + ") + 1))", a / (max(b, -b) + 1)
	case 4:
		return "minus(" + x + ", " + y + ")", a - b
	case 5:
		return "[" + x + ", " + y + "][1]", b
	case 6:
		return "int(perp(vec(" + x + ", " + y + ")).x)", -b
	case 7:
		return "(-clamp(" + x + ", " + y + ", 5))", -min(max(a, b), 5)
	}
	if holds {
		b = a
	}
	return "(" + cond + " ? " + x + " : " + y + ")", b
}

func (w *author) truth(depth int) (string, bool) {
	if depth == 0 || w.IntN(3) == 0 {
		x, a := w.number(depth / 2)
		y, b := w.number(0)
		i := w.IntN(6)
		return "(" + x + [...]string{" < ", " <= ", " > ", " >= ", " == ", " != "}[i] + y + ")", [...]bool{a < b, a <= b, a > b, a >= b, a == b, a != b}[i]
	}
	x, a := w.truth(depth - 1)
	y, b := w.truth(depth - 1)
	i := w.IntN(4)
	return "(" + x + [...]string{" && ", " || !", " == ", " || "}[i] + y + ")", [...]bool{a && b, a || !b, a == b, a || b}[i]
}

// Whatever the budget, and so wherever the machine is stopped, it agrees with Go.
func TestRandomProgramsAgreeWithGo(t *testing.T) {
	for seed := range uint64(100) {
		w := author{Rand: rand.New(rand.NewPCG(seed, 1))}
		code := "int minus(int x, int y) { for (int i in [x]) return i - y; return 0; }\n" +
			"entity E { int b, c; list<int> l = [0, 0]; behavior B on start { E me = self; int a;\n"
		for range 10 {
			i, op := w.IntN(len(places)), w.IntN(3)
			text, n := w.number(4)
			code += places[i] + [...]string{" = ", " += ", " -= "}[op] + text + ";\n"
			w.values[i] = [...]int{n, w.values[i] + n, w.values[i] - n}[op]
		}
		code += "print([" + strings.Join(places[:], ", ") + "]); } }"
		want := strings.ReplaceAll(fmt.Sprint(w.values), " ", ", ")
		for _, budget := range []behavior.Units{0, 1, 100} {
			s := mustOpen(t, code, budget)
			for s.Stats().Completed+s.Stats().Faults == 0 {
				s.Step()
			}
			if len(s.prints) != 1 || !strings.HasSuffix(s.prints[0], " "+want) {
				t.Fatalf("budget %d: printed %q, faults %v, want %s from\n%s", budget, s.prints, s.faults, want, code)
			}
		}
	}
}
