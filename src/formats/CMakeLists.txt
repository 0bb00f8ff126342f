holdfast_part(formats USES core graph PRIVATE Boost::iostreams pugixml::pugixml)
