// From the fields that the command line prints to Python's own types.

#include "conversions.hpp"

namespace sgtab::python {

nb::object to_python(const Json& json) {
  if (json.is_null()) return nb::none();
  if (json.is_boolean()) return nb::cast(json.get<bool>());
  if (json.is_number_float()) return nb::cast(json.get<double>());
  if (json.is_number()) return nb::cast(json.get<std::uint64_t>());
  if (json.is_string()) {
    // A verdict may cite a path that isn't UTF-8.
    const auto& text = json.get_ref<const std::string&>();
    return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
  }
  if (json.is_array()) {
    nb::list items;
    for (const Json& item : json) items.append(to_python(item));
    return items;
  }
  nb::dict fields;
  for (const auto& field : json.items()) fields[field.key().c_str()] = to_python(field.value());
  return fields;
}

}  // namespace sgtab::python
