// Stands in for what docs/engines.md uses of Defold's SDK.
namespace dmExtension {
enum Result { RESULT_OK, RESULT_INIT_ERROR };
struct Params {
  lua_State *m_L;
};
} // namespace dmExtension

#define DM_DECLARE_EXTENSION(symbol, name, app_init, app_final, init, update, on_event, final)               \
  static dmExtension::Result (*const start_extension)(dmExtension::Params *) = init;                         \
  static dmExtension::Result (*const end_extension)(dmExtension::Params *) = final;
