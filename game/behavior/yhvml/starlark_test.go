package yhvml

import (
	"math"
	"testing"
	"time"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"deadreckon/game/behavior"
)

// Each pair works out the same number in the same way. Starlark has no vectors,
// so its steering keeps x and y in plain locals, which spares it a tuple for each result.
var rivalScripts = []struct{ name, yhvml, starlark string }{
	{"arithmetic", `
		int gcd(int a, int b) { while (b != 0) { int r = a % b; a = b; b = r; } return a; }
		float work() {
			int total = 0;
			float x = 0.5;
			for (int i = 1; i < 2000; i++) {
				total = (total + gcd(i, 360) * i) % 10007;
				if (total % 2 == 0) x = x * 0.99 + 1.5; else x = x - 0.25;
			}
			return total + x;
		}`, `
def gcd(a, b):
    while b != 0:
        a, b = b, a % b
    return a
def work():
    total, x = 0, 0.5
    for i in range(1, 2000):
        total = (total + gcd(i, 360) * i) % 10007
        if total % 2 == 0:
            x = x * 0.99 + 1.5
        else:
            x = x - 0.25
    return total + x`},
	{"steering", `
		float work() {
			list<vec> flock;
			for (int i = 0; i < 12; i++) append(flock, vec(i * 7 % 40, i * 13 % 40));
			vec at = vec(3.5, 9.5), course, goal = vec(30, 30);
			for (int step = 0; step < 200; step++) {
				vec push, middle;
				for (vec other in flock) {
					vec away = at - other;
					float gap = length(away);
					if (gap < 20) push += away * ((20 - gap) / (gap * 20));
					middle += other;
				}
				course = limit(course * 0.5 + push + (middle / 12 - at) * 0.01 + unit(goal - at), 1);
				at += course * 0.1;
			}
			return at.x + at.y;
		}`, `
def work():
    sqrt = math.sqrt
    flock = [(float(i * 7 % 40), float(i * 13 % 40)) for i in range(12)]
    x, y, cx, cy = 3.5, 9.5, 0.0, 0.0
    for step in range(200):
        px, py, mx, my = 0.0, 0.0, 0.0, 0.0
        for ox, oy in flock:
            ax, ay = x - ox, y - oy
            gap = sqrt(ax * ax + ay * ay)
            if gap < 20.0:
                k = (20.0 - gap) / (gap * 20.0)
                px += ax * k
                py += ay * k
            mx += ox
            my += oy
        gx, gy = 30.0 - x, 30.0 - y
        g = sqrt(gx * gx + gy * gy)
        cx = cx * 0.5 + px + (mx / 12.0 - x) * 0.01 + gx / g
        cy = cy * 0.5 + py + (my / 12.0 - y) * 0.01 + gy / g
        c = sqrt(cx * cx + cy * cy)
        if c > 1.0:
            cx, cy = cx / c, cy / c
        x += cx * 0.1
        y += cy * 0.1
    return x + y`},
}

// BenchmarkAgainstStarlark takes the fastest run of each. YHVML's includes its scheduler and its counting of units.
func BenchmarkAgainstStarlark(b *testing.B) {
	for _, script := range rivalScripts {
		b.Run(script.name, func(b *testing.B) {
			var ours float64
			report := Builtin{Name: "report", Params: []typ{floatType}, Func: func(_ *behavior.Task, args []value) value {
				ours = args[0].X
				return value{}
			}}
			s := mustOpen(b, script.yhvml+"entity E { behavior B on clock(1) { report(work()); } }", 0, report)
			thread := &starlark.Thread{}
			globals, err := starlark.ExecFileOptions(&syntax.FileOptions{While: true}, thread, script.name, script.starlark, starlark.StringDict{"math": starmath.Module})
			if err != nil {
				b.Fatal(err)
			}
			ourTime, theirTime := time.Hour, time.Hour
			for b.Loop() {
				start := time.Now()
				s.Step()
				middle := time.Now()
				result, err := starlark.Call(thread, globals["work"], nil, nil)
				ourTime, theirTime = min(ourTime, middle.Sub(start)), min(theirTime, time.Since(middle))
				if theirs, _ := starlark.AsFloat(result); err != nil || math.Abs(ours-theirs) > 1e-6 {
					b.Fatalf("YHVML gives %v, Starlark %v (%v, %v)", ours, theirs, s.faults, err)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ourTime.Microseconds()), "yhvml-µs")
			b.ReportMetric(float64(theirTime.Microseconds()), "starlark-µs")
			b.ReportMetric(float64(theirTime)/float64(ourTime), "times-faster")
		})
	}
}
