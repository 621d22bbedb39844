package reckon

// Bands is SDR with the scale parameter, which turns on the policy by distance.
func init() {
	Register(Spec{Name: Bands, Summary: "standard dead reckoning with thresholds by distance", Params: standard("scale", "threshold", "radius")})
}
