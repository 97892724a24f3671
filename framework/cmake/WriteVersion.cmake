# Script: writes OUTPUT with VERSION and the commit of SOURCE, and leaves it alone if that is so.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit OR NOT EXISTS "${SOURCE}/.git")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
namespace assay {
extern const char* const version = "@VERSION@";
extern const char* const commit = "@commit@";
}
]] @ONLY)
