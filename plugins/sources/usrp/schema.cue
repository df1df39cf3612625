// One USRP, or several on a shared 10 MHz reference and PPS. It needs libuhd 4.
#Config: {
	// UHD's device address, such as "type=b200" or "addr0=192.168.10.2,addr1=192.168.10.3".
	// Only `vet` does without one.
	device: *"" | string

	// The channels to receive on, a stream each. UHD numbers them on from board to board.
	channels: *[0] | [int & >=0, ...int & >=0]

	// Where the boards take their 10 MHz and PPS from. The default is "external" for several boards,
	// and what the device is set to for one.
	reference?: "internal" | "external" | "gpsdo"

	// The centre frequency.
	centerHz!: number & >0

	// The sample rate. A radio rounds it to one that it can make.
	sampleRateHz: *10e6 | number & >=1e4 & <=1e9

	// The receivers' gain.
	gainDB: *20 | number

	// The receivers' port, such as "RX2". The default is the radio's.
	antenna?: string & !=""

	// The width of the receivers' analogue filter. The default is the radio's.
	bandwidthHz?: number & >0

	// How far the disk or the monitor may fall behind before samples are skipped.
	bufferSeconds: *0.5 | number & >0 & <=60

	if transmit == _|_ {
		// The length of each recording, in samples of one stream.
		samples: *10000000 | int & >=1 & <=1000000000000
	}
	if transmit != _|_ {
		// With `transmit`, the length of each waveform. The default holds 64 windows of 512 samples.
		samples: *32768 | int & >=1 & <=2000000
	}

	// What to record from the air, in order. The default is one recording named "capture".
	recordings?: [#Recordings, ...#Recordings]

	// Sends the simulator's 802.11ac, LTE and NR waveforms, and records each. It needs --allow-transmit.
	transmit?: #Transmit @permission(transmit)
}

#Recordings: {
	// Starts their files' names.
	name!: string & =~#"^[^./\\][^/\\]*$"#

	// What they hold, such as `protocol: "4G"`.
	labels?: [string]: string | int

	// A centre frequency of their own.
	centerHz?: number & >0

	// How many to make.
	count: *1 | int & >=1 & <=10000
}

#Transmit: {
	// The channel that sends. It is part of the same device, so that it shares the receivers' time.
	channel!: int & >=0

	// The transmitter's gain.
	gainDB: *0 | number

	// The transmitter's port.
	antenna: *"TX/RX" | string & !=""

	// The number of waveforms of each protocol.
	waveforms: *500 | int & >=1 & <=10000

	// What LTE and NR have in common.
	cellular: #Cellular

	// LTE alone.
	lte: #LTE

	// The layout of the reference signal (DM-RS) in NR's data.
	nr: #NR
}
