# The extension and the supervisor are one translation unit each. That parses PHP's headers and instantiates
# nlohmann/json once, and lets the compiler inline across files.
TANDEM_BUILD = build/tandem
TANDEM_FLAGS = -std=c++20 -fvisibility=hidden -fvisibility-inlines-hidden -I$(top_srcdir) $(JSON_CFLAGS) \
	$(CPPFLAGS) $(CXXFLAGS) -MMD -MP -MF $(basename $@).dep -MT $@

$(shell sh $(top_srcdir)/scripts/generate-sources $(TANDEM_BUILD))

# Or `make test` would also run the PHPT files among the fixtures, some of which fail on purpose.
TESTS = $(top_srcdir)/phpt

all build-modules: $(phplibdir)/tandem

$(TANDEM_BUILD)/ext.lo: $(TANDEM_BUILD)/UnifiedSource-ext.cpp
	$(LIBTOOL) --tag=CXX --mode=compile $(CXX) $(TANDEM_FLAGS) -I$(TANDEM_BUILD) $(INCLUDES) -DCOMPILE_DL_TANDEM=1 -c $< -o $@

$(TANDEM_BUILD)/supervisor.o: $(TANDEM_BUILD)/UnifiedSource-supervisor.cpp
	$(CXX) $(TANDEM_FLAGS) $(LIBUV_CFLAGS) $(PUGIXML_CFLAGS) -c $< -o $@

$(phplibdir)/tandem: $(TANDEM_BUILD)/supervisor.o
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $< $(LIBUV_LIBS) $(PUGIXML_LIBS) -o $@

-include $(TANDEM_BUILD)/ext.dep $(TANDEM_BUILD)/supervisor.dep
