// Package sdk is all that a plugin author imports.
//
// A plugin is one of four kinds. Start at the interface of yours:
//
//   - a [Source] describes recordings,
//   - a [Feature] maps a batch of windows to another batch,
//   - a [Model] builds a [Network] that trains and predicts,
//   - a [Task] maps labels to classes.
//
// Wrap it in a [Plugin], with a CUE schema for its configuration, and call [Serve] from main.
// The runner cuts windows, splits, shuffles, loops over epochs and scores; a plugin does none of that.
//
// Results must be the same bytes on every run. Draw random numbers from package random, and take
// sums in an order that does not depend on the number of threads.
package sdk
