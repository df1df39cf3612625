// What the device string asks of the fake. The Go package's comment lists the keys.
#pragma once

#include <uhd/types/device_addr.hpp>

#include <fstream>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

// A fault, written KIND@AT or KIND@AT:SIZE. It strikes once.
struct fault {
    std::string kind;
    long long at = 0, size = 1000;
};

class script {
public:
    explicit script(const uhd::device_addr_t& keys) : keys(keys) {}

    std::string text(const std::string& key) const { return keys.get(key, ""); }
    double number(const std::string& key, double otherwise) const { return keys.cast<double>(key, otherwise); }
    bool names(const std::string& key, size_t board) const { return text(key) == std::to_string(board); }
    bool unplugged() const { return std::ifstream(text("unplugged")).good(); }

    // Reads a list of faults joined by "+".
    std::vector<fault> faults(const std::string& key) const {
        std::vector<fault> all;
        std::istringstream list(text(key));
        for (std::string item; std::getline(list, item, '+');) {
            std::istringstream parts(item);
            fault one;
            std::getline(parts, one.kind, '@') >> one.at;
            if (parts.get() == ':') parts >> one.size;
            all.push_back(one);
        }
        return all;
    }

    // Adds a line to the journal, if there is one.
    void log(const std::string& line) const { std::ofstream(text("journal"), std::ios::app) << line + "\n"; }

private:
    const uhd::device_addr_t keys;
};
