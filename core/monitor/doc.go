// Package monitor finds transmissions in a stream of samples, and reports one event for each.
//
//	Input -> detector -> windows -> Model -> tracker -> Policy -> Output
//
// The detector follows the noise floor, and passes on what stands above it. The tracker joins the
// windows' votes, and parts a transmission where their class changes. Start at [Monitor.Run].
package monitor
