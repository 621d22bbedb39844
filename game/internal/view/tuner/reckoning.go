package tuner

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// DescribeAlgorithm names an algorithm and says what it does.
func DescribeAlgorithm(a reckon.Algorithm) string {
	spec, _ := reckon.Lookup(a)
	return strings.TrimSuffix(string(a)+": "+spec.Summary, ": ")
}

// ReckoningRows offers the algorithms, and the parameters and predictors that c's takes. A change calls set with the new settings.
func ReckoningRows(c reckon.Config, set func(reckon.Config)) []ui.Widget {
	rows := []ui.Widget{
		ui.Choice("Algorithm", reckon.Algorithms(), c.Algorithm, func(next reckon.Algorithm) { set(c.Switch(next)) }).
			Hint(DescribeAlgorithm(c.Algorithm) + "."),
	}
	spec, _ := reckon.Lookup(c.Algorithm)
	params := slices.Clone(spec.Params)
	// The threshold goes first, or it would move from under the focus as it turns the bands' rows off.
	if i := slices.IndexFunc(params, func(p reckon.Param) bool { return p.Name == "threshold" }); i > 0 {
		params = slices.Concat(params[i:i+1], params[:i], params[i+1:])
	}
	for _, p := range params {
		row := ui.Slider(p.Label, describeValue(p, p.Get(c)), p.Stops, p.Get(c), func(value float64) {
			p.Set(&c, value)
			set(c)
		})
		hint := ui.Capital(p.Summary) + "."
		if p.Zero != "" {
			hint += " At 0: " + p.Zero + "."
		}
		if p.Name != "scale" {
			rows = append(rows, row.Hint(hint))
		} else if c.Threshold == 0 { // one threshold for all distances turns the bands off
			rows = append(append(rows, row.Hint(hint)), bandRows(c, set)...)
		}
	}
	if c.Predictor() != "" {
		rows = append(rows, predictorRow(c, set))
	}
	return rows
}

func predictorRow(c reckon.Config, set func(reckon.Config)) ui.Widget {
	now := c.Predictor()
	return ui.Choice("Predictor", reckon.Predictors(), now, func(next reckon.Predictor) {
		// The default is stored as no choice, so that it does not follow to the next algorithm.
		if c.Predict = ""; next != c.Predictor() {
			c.Predict = next
		}
		set(c)
	}).Hint("Which line to send. " + strings.TrimSuffix(string(now)+": "+now.Summary(), ": ") + ".")
}

func describeValue(p reckon.Param, value float64) string {
	const widest = 12 // characters between a slider's arrows
	switch {
	case value == 0 && len(p.Zero) > widest:
		return "auto"
	case value == 0 && p.Zero != "":
		return p.Zero
	case p.Kind == reckon.Length:
		return cells(value)
	case p.Kind == reckon.Time:
		return ui.Duration(time.Duration(math.Round(value * float64(time.Second))))
	}
	return p.Format(value)
}

func cells(length float64) string { return fmt.Sprintf("%.4g cells", length) }

func bandRows(c reckon.Config, set func(reckon.Config)) (rows []ui.Widget) {
	for i, band := range c.Bands {
		label := "beyond"
		if i < len(c.Bands)-1 {
			label = fmt.Sprintf("to %.0f", band.Reach*c.Radius)
		}
		threshold := band.Widths * c.Param("scale") * world.Avatar.Spec().Width
		rows = append(rows, ui.Slider("   "+label, cells(threshold), []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4}, band.Widths, func(widths float64) {
			c.Bands = slices.Clone(c.Bands)
			c.Bands[i].Widths = widths
			set(c)
		}).Hint("An avatar's threshold in this ring. A drone's is smaller, as its body is."))
	}
	return rows
}
