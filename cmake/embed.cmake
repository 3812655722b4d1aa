# Script: writes OUTPUT, which defines embedded_files() with the FILES (separated by |) under ROOT.
string(REPLACE "|" ";" FILES "${FILES}")
set(rows "")
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" text)
  string(APPEND rows "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded.hpp\"
std::span<const ramify::EmbeddedFile> ramify::embedded_files() {
  static constexpr EmbeddedFile files[] = {\n${rows}  };
  return files;
}\n")
