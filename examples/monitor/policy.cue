// A policy for the simulated transmitters. It needs no radio:
//
//	rf-exp run experiments/robust.cue --set controls=null
//	rf-exp capture experiments/robust.cue --set source.sets=1 --out air
//	rf-exp monitor results/robust air/5G_Day_2_bes_s1.sigmf-meta --policy examples/monitor/policy.cue --start 2026-03-09T15:00:00Z
timeZone: "America/Denver"

_band: {minHz: 2.68e9, maxHz: 2.69e9}

// No rule names meb, so all that it sends raises an alert.
rules: [
	{name: "campus LTE", transmitter: "bes", protocols: ["4G"], band: _band},
	{name: "trials at night", transmitter: "browning", band: _band, slots: [{from: "22:00", to: "06:00"}]},
	{name: "weekday Wi-Fi", transmitter: "honors", protocols: ["802.11a"], slots: [{days: ["Mon", "Tue", "Wed", "Thu", "Fri"]}]},
]
