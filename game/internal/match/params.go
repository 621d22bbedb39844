package match

import (
	"maps"

	"deadreckon/net/reckon"
)

// Params are the parameters of algorithms that were given, by flag. Times are in seconds.
type Params map[string]float64

// With returns a copy that has one more value, since copies of Options share their Params.
func (p Params) With(name string, value float64) Params {
	changed := Params{}
	maps.Copy(changed, p)
	changed[name] = value
	return changed
}

// Apply sets those that the config's algorithm has.
func (p Params) Apply(config *reckon.Config) {
	spec, _ := reckon.Lookup(config.Algorithm)
	for _, param := range reckon.Params() {
		if value, given := p[param.Name]; given && spec.Has(param.Name) {
			param.Set(config, value)
		}
	}
}
