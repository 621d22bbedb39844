package match

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"deadreckon/net/reckon"
)

// Bands is the threshold of each band of distance, in body widths. As a flag it is written 0.5/0.7/1/2.
type Bands []float64

func (b Bands) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]float64(b)), "[]"), " ", "/")
}

// Set reads the flag.
func (b *Bands) Set(text string) error {
	parts, count := strings.Split(text, "/"), len(reckon.DefaultConfig(reckon.EPADR).Bands)
	*b = nil
	for _, part := range parts {
		widths, err := strconv.ParseFloat(part, 64)
		if err != nil || !(widths > 0 && widths <= 1000) || len(parts) != count {
			return fmt.Errorf("it takes %d numbers above 0 and at most 1000, such as 0.5/0.7/1/2", count)
		}
		*b = append(*b, widths)
	}
	return nil
}

// WithReckoning returns m with the algorithm and predictor of config, and the fewest parameters that give config.
func (m Options) WithReckoning(config reckon.Config) Options {
	m.Algorithm, m.Predict, m.Params, m.Bands = config.Algorithm, config.Predict, nil, nil
	spec, _ := reckon.Lookup(config.Algorithm)
	if spec.Has("scale") && !slices.Equal(config.Bands, m.Reckoning().Bands) {
		for _, band := range config.Bands {
			m.Bands = append(m.Bands, band.Widths)
		}
	}
	for _, p := range reckon.Params() { // in the order in which they apply, since one can move another
		if i := slices.IndexFunc(spec.Params, func(own reckon.Param) bool { return own.Name == p.Name }); i >= 0 {
			if own := spec.Params[i]; own.Get(config) != own.Get(m.Reckoning()) {
				m.Params = m.Params.With(own.Name, own.Get(config))
			}
		}
	}
	return m
}
