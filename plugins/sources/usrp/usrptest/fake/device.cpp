// A UHD module with a device of the type "rfexp_fake": boards with one channel each way, and no I/O.
#include "receiver.hpp"
#include "transmitter.hpp"

#include <uhd/device.hpp>
#include <uhd/types/ranges.hpp>
#include <uhd/types/sensors.hpp>
#include <uhd/usrp/subdev_spec.hpp>
#include <uhd/utils/static.hpp>

namespace {

using uhd::fs_path;
using uhd::meta_range_t;
using uhd::sensor_value_t;
using uhd::time_spec_t;

// Throws the exception that the C API turns into that status.
void throw_status(int status) {
    const std::string what = "scripted fault " + std::to_string(status);
    switch (status) {
    case 0: return;
    case 10: throw uhd::index_error(what);
    case 11: throw uhd::key_error(what);
    case 20: throw uhd::not_implemented_error(what);
    case 21: throw uhd::usb_error(1, what);
    case 30: throw uhd::io_error(what);
    case 43: throw uhd::value_error(what);
    case 44: throw uhd::runtime_error(what);
    case 70: throw std::length_error(what + std::string(10000, '.'));
    default: throw status;
    }
}

class fake : public uhd::device {
public:
    explicit fake(const uhd::device_addr_t& keys) : shared(std::make_shared<bench>(keys)), b(*shared) {
        throw_status(int(b.plan.number("make_throws", 0)));
        _type = USRP;
        _tree = uhd::property_tree::make();
        _tree->create<std::string>("/name").set("Fake");
        for (size_t i = 0; i < b.boards.size(); i++) {
            const fs_path root = "/mboards/" + std::to_string(i);
            _tree->create<std::string>(root / "name").set("Fake");
            add_clock(root, i);
            add_frontend(root, i, "rx", b.boards[i].rx);
            add_frontend(root, i, "tx", b.boards[i].tx);
        }
        b.plan.log("made");
    }
    ~fake() override { b.plan.log("freed"); }

    uhd::rx_streamer::sptr get_rx_stream(const uhd::stream_args_t& args) override {
        throw_status(int(b.plan.number("stream_throws", 0)));
        return std::make_shared<receiver>(shared, checked(args));
    }
    uhd::tx_streamer::sptr get_tx_stream(const uhd::stream_args_t& args) override { return std::make_shared<transmitter>(shared, checked(args)[0]); }
    bool recv_async_msg(uhd::async_metadata_t&, double) override { return false; }

private:
    static std::vector<size_t> checked(const uhd::stream_args_t& args) {
        if (args.cpu_format != "fc32" || args.otw_format != "sc16" || args.channels.empty()) throw uhd::value_error("bad stream arguments");
        return args.channels;
    }

    void add_clock(const fs_path& root, size_t i) {
        board& it = b.boards[i];
        const bool has_pps = !b.plan.names("no_pps", i);
        _tree->create<double>(root / "tick_rate").set(b.plan.number("tick_rate", 100e6));
        _tree->create<std::string>(root / "clock_source/value").set("internal").add_coerced_subscriber([this](const std::string& source) {
            b.plan.log("clock " + source);
        });
        _tree->create<std::string>(root / "time_source/value").set("internal").add_coerced_subscriber([this, &it](const std::string& source) {
            lock held(b.mutex);
            it.reference = source;
        });
        _tree->create<sensor_value_t>(root / "sensors/ref_locked").set_publisher([this, i] {
            lock held(b.mutex);
            const bool lost = b.plan.names("unlocked", i) || (b.unlocked && b.plan.number("faulty", 0) == i);
            return sensor_value_t("Ref", !lost, "locked", "unlocked");
        });
        _tree->create<time_spec_t>(root / "time/now").set_publisher([this, i] {
            lock held(b.mutex);
            return time_spec_t(b.now() + b.offset(i));
        });
        _tree->create<time_spec_t>(root / "time/cmd").add_coerced_subscriber([this, &it](const time_spec_t& at) {
            lock held(b.mutex);
            it.command_time = at.get_real_secs();
        });
        _tree->create<time_spec_t>(root / "time/pps")
            .set_publisher([this, &it, has_pps] {
                lock held(b.mutex);
                const double edge = std::floor(b.now());
                const double offset = it.offset_at(edge - b.plan.number("old_latch", 0));
                return time_spec_t(has_pps && it.reference != "internal" ? edge + offset : 0.0);
            })
            .add_coerced_subscriber([this, &it, i, has_pps](const time_spec_t& at) {
                lock held(b.mutex);
                b.plan.log("time set");
                if (!has_pps || it.reference == "internal") return;
                it.offset = b.offset(i);
                it.next_at = std::floor(b.now()) + 1;
                it.next_offset = at.get_real_secs() - it.next_at;
            });
    }

    // Its synthesiser has steps of 1 kHz, which leaves the rest of a tuning to UHD and the DSP.
    void add_frontend(const fs_path& root, size_t i, const std::string& way, frontend& it) {
        const fs_path dsp = root / (way + "_dsps/0"), rf = root / ("dboards/A/" + way + "_frontends/0");
        const meta_range_t band(50e6, 6e9, 1e3), shifts(-1e6, 1e6), gains(0, 31.5, 0.5);
        _tree->create<uhd::usrp::subdev_spec_t>(root / (way + "_subdev_spec")).set(uhd::usrp::subdev_spec_t("A:0"));
        _tree->create<int>(root / (way + "_codecs/A/gains"));
        _tree->create<meta_range_t>(dsp / "freq/range").set(shifts);
        _tree->create<double>(dsp / "freq/value").set_coercer([shifts](double hz) { return shifts.clip(hz); }).set(0);
        _tree->create<double>(dsp / "rate/value").set_coercer([this, &it](double rate) {
            lock held(b.mutex);
            const double tick_rate = b.plan.number("tick_rate", 0);
            return it.rate = tick_rate > 0 ? tick_rate / std::max(1.0, std::round(tick_rate / rate)) : rate;
        }).set(1e6);
        _tree->create<meta_range_t>(rf / "freq/range").set(band);
        _tree->create<double>(rf / "freq/value").set_coercer([this, &it, band](double hz) {
            lock held(b.mutex);
            return it.rf = band.clip(hz, true);
        }).set(1e9).add_coerced_subscriber([this, i, way](double) {
            lock held(b.mutex);
            const double at = b.boards[i].command_time;
            b.plan.log(way + " tune " + (at > 0 ? "at " + std::to_string(at) : "now"));
        });
        _tree->create<meta_range_t>(rf / "gains/PGA/range").set(gains);
        _tree->create<double>(rf / "gains/PGA/value").set_coercer([this, &it, gains](double db) {
            lock held(b.mutex);
            return it.gain = gains.clip(db, true);
        }).set(0).add_coerced_subscriber([this](double) { throw_status(int(b.plan.number("gain_throws", 0))); });
        _tree->create<double>(rf / "bandwidth/value").set(40e6).add_coerced_subscriber([this, way](double hz) {
            b.plan.log(way + " bandwidth " + std::to_string(std::lround(hz)));
        });
        _tree->create<std::string>(rf / "antenna/value").set("RX2").add_coerced_subscriber([](const std::string& name) {
            if (name != "RX2" && name != "TX/RX") throw uhd::value_error(name + " is not one of RX2, TX/RX");
        });
        if (b.plan.names("no_lo_sensor", i)) return;
        _tree->create<sensor_value_t>(rf / "sensors/lo_locked").set(sensor_value_t("LO", !b.plan.names("lo_unlocked", i), "locked", "unlocked"));
    }

    const std::shared_ptr<bench> shared;
    bench& b;
};

// The serial differs with the script, since UHD hands out a live device again if it is found alike.
uhd::device_addrs_t find(const uhd::device_addr_t& hint) {
    if (hint.get("type", "") != "rfexp_fake" || script(hint).unplugged()) return {};
    const std::string serial = std::to_string(std::hash<std::string>()(hint.to_string()));
    return {uhd::device_addr_t("type=rfexp_fake,name=fake,serial=" + serial)};
}

} // namespace

UHD_STATIC_BLOCK(register_fake) {
    uhd::device::register_device(&find, [](const uhd::device_addr_t& keys) { return std::make_shared<fake>(keys); }, uhd::device::USRP);
}
