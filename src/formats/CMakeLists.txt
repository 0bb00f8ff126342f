holdfast_part(formats USES core graph PRIVATE Boost::iostreams pugixml::pugixml)
# g++ 12 sees overlaps that are not there in std::string's own code (GCC bug 105329).
target_compile_options(holdfast_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
