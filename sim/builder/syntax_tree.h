// Reads the top module from Verilator's syntax tree, which is XML in old versions and JSON in new
// ones. Both readers return the same summary, or NULL with *error set:
//
//     {"top": NAME, "files": [PATH], "parameters": {NAME: INTEGER},
//      "ports": [{"name": NAME, "direction": "input", "place": "FILE:LINE", "type": TYPE}],
//      "modules": {NAME: MODULE}}
//
// The modules are one for each set of parameters, each before its parts. A MODULE is
//
//     {"source": NAME, "size": USES_OF_VARIABLES, "edges": {NET: true},
//      "ports": [{"name": NAME, "is_data_input": true}],
//      "parts": {NAME: {"count": INSTANCES, "pins": {NET: PORT}}}}
//
// and a TYPE is one of
//
//     {"kind": "vector", "left": 7, "right": 0, "signed": false}
//     {"kind": "packed" or "unpacked", "left": 3, "right": 0, "element": TYPE}
//     {"kind": "struct" or "union", "fields": [{"name": NAME, "type": TYPE}]}
//     {"kind": "unsupported", "what": "a real"}

#ifndef BUILDER_SYNTAX_TREE_H
#define BUILDER_SYNTAX_TREE_H

#include "builder/json.h"

#include <goldstep/formats/error.h>

json_t *syntax_tree_read_xml(const char *path, GError **error);
json_t *syntax_tree_read_json(const char *path, const char *meta_path, GError **error);

// For the readers.
json_t *summary_new(const char *top);
void summary_add_file(json_t *summary, const char *path);
void summary_add_port(json_t *summary, const char *name, const char *direction, const char *path,
                      const char *line, json_t *type);
// Passes over a parameter that is not a whole number of up to 64 bits.
void summary_add_parameter(json_t *summary, const char *name, const char *literal,
                           const json_t *type);

// The summary owns the module, and the module the pins that module_add_part() returns.
json_t *summary_add_module(json_t *summary, const char *name, const char *source);
void module_add_port(json_t *module, const char *name, bool is_input, const json_t *type);
void module_add_edge(json_t *module, const char *net);
json_t *module_add_part(json_t *module, const char *name, long count);

// These take the references of the types given to them.
json_t *type_basic(const char *keyword, long left, long right, bool is_signed);
json_t *type_array(bool is_packed, long left, long right, json_t *element);
json_t *type_record(bool is_union, bool is_packed, json_t *fields);
json_t *type_unsupported(const char *what);

// Reads a constant as Verilator prints it, such as 32'sh1f. Returns false if it is not a whole
// number of up to 64 bits.
bool literal_value(const char *literal, bool is_signed, int64_t *value);

#endif
