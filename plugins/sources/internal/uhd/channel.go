package uhd

import (
	"runtime"
	"structs"
)

// Direction is as UHD's function names spell it.
type Direction string

// The two directions.
const (
	RX Direction = "rx"
	TX Direction = "tx"
)

// Channel is one chain of a device, from antenna to samples or back. A setting that it cannot make is
// rounded or clipped with no error, so each setter returns what it really gave.
type Channel struct {
	Device *Device
	Way    Direction
	Index  int
}

func (c Channel) set(name string, args ...any) error {
	return c.Device.call("set_"+string(c.Way)+"_"+name, args...)
}

func (c Channel) get(name string, args ...any) (float64, error) {
	return get[float64](c.Device, "get_"+string(c.Way)+"_"+name, append([]any{c.Index}, args...)...)
}

// SetRate sets the sample rate.
func (c Channel) SetRate(rateHz float64) (float64, error) {
	if err := c.set("rate", rateHz, c.Index); err != nil {
		return 0, err
	}
	return c.get("rate")
}

// SetGain sets the overall gain.
func (c Channel) SetGain(gainDB float64) (float64, error) {
	if err := c.set("gain", gainDB, c.Index, ""); err != nil {
		return 0, err
	}
	return c.get("gain", "")
}

// SetAntenna selects a port.
func (c Channel) SetAntenna(name string) error { return c.set("antenna", name, c.Index) }

// SetBandwidth sets the analogue filter.
func (c Channel) SetBandwidth(widthHz float64) error { return c.set("bandwidth", widthHz, c.Index) }

// tuneRequest is uhd_tune_request_t.
type tuneRequest struct {
	_         structs.HostLayout
	targetHz  float64
	rfPolicy  int32
	rfHz      float64
	dspPolicy int32
	dspHz     float64
	args      *byte
}

const policyAuto = 'A'

// Tune asks for a centre frequency. It may be timed, so read the outcome later, with Center.
func (c Channel) Tune(centerHz float64) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	var result [5]float64 // uhd_tune_result_t
	return c.set("freq", &tuneRequest{targetHz: centerHz, rfPolicy: policyAuto, dspPolicy: policyAuto, args: cString(&pins, "")}, c.Index, &result)
}

// Center gives the centre frequency in hertz.
func (c Channel) Center() (float64, error) { return c.get("freq") }

// Locked reads the local oscillator's sensor. A front end with no oscillator has none, and fails.
func (c Channel) Locked() (bool, error) {
	return c.Device.sensor("get_"+string(c.Way)+"_sensor", "lo_locked", c.Index)
}

func cString(pins *runtime.Pinner, s string) *byte {
	first := &append([]byte(s), 0)[0]
	pins.Pin(first)
	return first
}

// streamArgs is uhd_stream_args_t.
type streamArgs struct {
	_                           structs.HostLayout
	hostFormat, wireFormat, own *byte
	channels                    *int
	count                       int32
}

// newStreamer returns a streamer of complex64 samples.
func (d *Device) newStreamer(way Direction, channels []int) (*handle, error) {
	streamer, err := newHandle("uhd_" + string(way) + "_streamer")
	if err != nil {
		return nil, err
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	pins.Pin(&channels[0])
	args := &streamArgs{
		hostFormat: cString(&pins, "fc32"), wireFormat: cString(&pins, "sc16"), own: cString(&pins, ""),
		channels: &channels[0], count: int32(len(channels)),
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if failure := call("uhd_usrp_get_"+string(way)+"_stream", d.usrp.pointer, args, streamer.pointer); failure != nil {
		defer streamer.free()
		if err := streamer.explain(failure); failure.Text != "" {
			return nil, err
		}
		return nil, d.usrp.explain(failure) // The text of a transmit streamer's failure is kept here.
	}
	return streamer, nil
}
