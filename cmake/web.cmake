# The engine for WebAssembly. scripts/web gives RAMIFY_WEB_LIBRARIES, the folder that scripts/web-libraries fills.
ramify_embed()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS bindings/web/*.cpp src/*.cpp catalog/*.cpp)
# A browser has no compiler, no disk and no other process: see bindings/web/absent.cpp.
list(FILTER sources EXCLUDE REGEX "/src/(cli/|generate/|scale/|support/process|support/platform|backend/cpp/compiler)")
list(FILTER sources EXCLUDE REGEX "/src/(ground/automorphisms|api/heaps|heaps/)")

include_directories(src . include)
include_directories(SYSTEM "${RAMIFY_WEB_LIBRARIES}/include")
add_compile_definitions(RAMIFY_VERSION="${PROJECT_VERSION}" FMT_HEADER_ONLY XXH_INLINE_ALL UTF8PROC_STATIC NDEBUG)
add_compile_options(-fwasm-exceptions -fexperimental-library)
if(RAMIFY_WERROR)
  add_compile_options(-Wall -Wextra -Werror)
endif()

# The VM and the searches are compiled for speed, and all else for size. Of a template that both hold, the linker takes
# the first.
string(JOIN "|" inner_loops "backend/(vm/machine|rules_space|folding)" "chance/(component|solver|worth)"
       "plan/(backward|count|game|puzzle|rules_kernel)" "derive/cover_search" "catalog/connect4/")
set(fast_sources ${sources})
list(FILTER fast_sources INCLUDE REGEX "${inner_loops}")
list(FILTER sources EXCLUDE REGEX "${inner_loops}")
add_library(fast OBJECT ${fast_sources})
target_compile_options(fast PRIVATE -Os)
add_library(small OBJECT ${sources} "${generated}/embedded.cpp")
target_compile_options(small PRIVATE -Oz)
ramify_unite(fast)
ramify_unite(small)

add_executable(engine $<TARGET_OBJECTS:fast> $<TARGET_OBJECTS:small>)
set_target_properties(engine PROPERTIES SUFFIX .mjs)
target_link_libraries(engine PRIVATE "${RAMIFY_WEB_LIBRARIES}/libraries.a")
# What is left undefined serves work folders, tables and proofs, for which the binding takes no option.
target_link_options(engine PRIVATE -O1 -fwasm-exceptions --no-entry -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sWARN_ON_UNDEFINED_SYMBOLS=0 -sENVIRONMENT=web,worker -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
                    -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
