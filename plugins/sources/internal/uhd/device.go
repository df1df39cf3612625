package uhd

import (
	"cmp"
	"sync"
)

// allBoards is ALL_MBOARDS.
const allBoards = -1

// Device is one or more boards behind a multi_usrp. It is safe for concurrent use.
type Device struct {
	mutex sync.Mutex
	usrp  *handle
}

// Open finds and opens the device at an address. An empty one would search every network.
func Open(address string) (*Device, error) {
	if _, err := Load(); err != nil {
		return nil, err
	}
	usrp, err := newHandle("uhd_usrp", address)
	if err != nil {
		return nil, err
	}
	return &Device{usrp: usrp}, nil
}

// Close frees the device. Close its streamers first.
func (d *Device) Close() { d.usrp.free() }

func (d *Device) call(name string, args ...any) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.usrp.call(name, args...)
}

// get calls a function whose last argument takes its result.
func get[T any](d *Device, name string, args ...any) (T, error) {
	var value T
	err := d.call(name, append(args, &value)...)
	return value, err
}

// Boards counts the motherboards.
func (d *Device) Boards() (int, error) { return get[int](d, "get_num_mboards") }

// Model gives a board's model, such as "N210r4".
func (d *Device) Model(board int) (string, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	name, err := text("uhd_usrp_get_mboard_name", d.usrp.pointer, board)
	return name, d.usrp.explain(err)
}

// CountChannels counts a board's channels one way. The device numbers them on from board to board.
func (d *Device) CountChannels(way Direction, board int) (n int, err error) {
	spec, err := newHandle("uhd_subdev_spec", "")
	if err != nil {
		return 0, err
	}
	defer spec.free()
	err = cmp.Or(d.call("get_"+string(way)+"_subdev_spec", board, spec.pointer), spec.call("size", &n))
	return n, err
}

// SetReference selects where a board takes its 10 MHz and its PPS from.
func (d *Device) SetReference(board int, source string) error {
	return cmp.Or(d.call("set_clock_source", source, board), d.call("set_time_source", source, board))
}

// ReferenceLocked reads a board's sensor.
func (d *Device) ReferenceLocked(board int) (bool, error) {
	return d.sensor("get_mboard_sensor", "ref_locked", board)
}

func (d *Device) sensor(function, name string, index int) (on bool, err error) {
	value, err := newHandle("uhd_sensor_value")
	if err != nil {
		return false, err
	}
	if err := d.call(function, name, index, &value.pointer); err != nil {
		return false, err // UHD has deleted the value's content, so to free it now would crash.
	}
	defer value.free()
	err = value.call("to_bool", &on)
	return on, err
}

// SetTimeAtPPS sets every board's clock at one PPS edge, in about two seconds. It fails only if board 0
// has no PPS.
func (d *Device) SetTimeAtPPS(t Time) error {
	return d.call("set_time_unknown_pps", t.Seconds, t.Fraction)
}

// Now reads the clock of board 0.
func (d *Device) Now() (Time, error) { return d.time("get_time_now", 0) }

// LastPPS gives a board's time at the latest PPS edge that it saw.
func (d *Device) LastPPS(board int) (Time, error) { return d.time("get_time_last_pps", board) }

func (d *Device) time(name string, board int) (t Time, err error) {
	err = d.call(name, board, &t.Seconds, &t.Fraction)
	return t, err
}

// At has the settings that commands makes take effect on all boards at one time.
func (d *Device) At(t Time, commands func() error) error {
	if err := d.call("set_command_time", t.Seconds, t.Fraction, allBoards); err != nil {
		return err
	}
	return cmp.Or(commands(), d.call("clear_command_time", allBoards))
}
