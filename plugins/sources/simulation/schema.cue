// Simulated recordings of 802.11a, LTE and 5G NR, each a 10 ms loop sent by an imperfect radio over a
// multipath channel.
#Config: {
	// The scene. "powder" has four transmitters (bes, browning, honors, meb) that each send all three
	// protocols, 5 MHz wide, to one receiver at 2.685 GHz.
	preset: "powder"

	// The length of each recording. The default is 20 ms of LTE; POWDER's have about 5,300,000.
	// Length costs no memory.
	samples: *153600 | int & >=1 & <=1000000000000

	// The number of days. Each has a new channel and SNR for every transmitter, and slightly other clocks.
	days: *2 | int & >=1 & <=10

	// The number of recordings of each protocol from each transmitter on each day.
	sets: *5 | int & >=1 & <=20

	// With "own", every recording loops a frame with its own payload and cell ID. With "shared", all
	// recordings of a protocol loop the same frame, which a model can learn by heart.
	payload: *"own" | "shared"

	// Mean signal power over the noise in the whole sampled band, drawn for each transmitter and day.
	snrDB: {
		// The lowest SNR.
		min: *5 | number & >=-40 & <=100
		// The highest SNR.
		max: *20 | number & >=-40 & <=100
	}

	// The rms delay spread of the TDL-C channel. 0 gives a flat channel.
	delaySpreadNs: *300 | number & >=0 & <=10000

	// What LTE and NR have in common, so that none of it tells them apart.
	cellular: {
		// The share of resource blocks that carry data in each millisecond.
		load: *1 | number & >=0 & <=1
		// The share of control channel elements in use.
		controlLoad: *1 | number & >=0 & <=1
		// The constellation of the data.
		modulation: *"64qam" | "16qam" | "qpsk"
	}

	// LTE alone.
	lte: {
		// "empty" sends no data in subframe 5, as 3GPP's reference channels do. The dip in power then marks LTE.
		subframe5: *"filled" | "empty"
	}

	// The layout of the reference signal (DM-RS) in NR's data.
	nr: {
		// Reference symbols in a slot after the first.
		additionalDMRS: *2 | int & >=0 & <=3
		// CDM groups without data. With 1, data fills every other subcarrier of a reference symbol.
		// With 2, those are empty and the reference is 3 dB stronger.
		cdmGroups: *2 | 1
	}

	// Wi-Fi alone.
	wifi: {
		// The rates that each packet draws from, named by their speed at 20 MHz. The default lists them all.
		ratesMbps: *[6, 9, 12, 18, 24, 36, 48, 54] | [...int]
		// The silence after each packet, in microseconds (DIFS is 106 at 5 MHz). A window inside it is
		// noise with a Wi-Fi label.
		gapUs: *0 | number & >=0 & <=1000
	}

	// Each transmitter, and the receiver, draws its faults once from these ranges.
	hardware: {
		// The largest gain error between I and Q, of either sign.
		iqGainDB: *0.3 | number & >=0 & <=6
		// The largest phase error between I and Q, of either sign.
		iqPhaseDeg: *2 | number & >=0 & <=45
		// The local oscillator's leakage against the signal. It fills the subcarrier that LTE leaves empty.
		leakageDBc: {
			// The weakest leakage.
			min: *-50 | number & >=-200 & <=0
			// The strongest leakage.
			max: *-30 | number & >=-200 & <=0
		}
		// The rms phase noise.
		phaseNoiseDeg: {
			// The least phase noise.
			min: *0.3 | number & >=0 & <=45
			// The most phase noise.
			max: *1.5 | number & >=0 & <=45
		}
		// The amplifier's saturation power over the mean power at full load.
		backoffDB: {
			// The least headroom.
			min: *8 | number & >=0 & <=100
			// The most headroom.
			max: *14 | number & >=0 & <=100
		}
		// The largest clock error, of either sign, which offsets both carrier and sample rate. A day adds up
		// to a twentieth of it. 0 stands for a shared reference.
		clockPPM: *2 | number & >=0 & <=50
	}
}
