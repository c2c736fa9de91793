#include "ext/warm/code_cache.h"

#include <pthread.h>
#include <sys/mman.h>

#include <memory_resource>
#include <unordered_map>
#include <utility>

#include "ext/warm/declarations.h"
#include "ext/warm/file_identity.h"
#include "ext/warm/included_file.h"

extern "C" {
#include <Zend/zend_inheritance.h>
}

namespace tandem::warm {
namespace {

/// What PHP's state adds to a file's compiled code: constant expressions are folded with `precision`, and opcache fills
/// those superglobals for a file that were filled when it compiled it.
struct Circumstances {
    static Circumstances now() {
        const auto filled = [](zend_known_string_id name) {
            return zend_hash_exists(&EG(symbol_table), ZSTR_KNOWN(name));
        };
        return {
            EG(precision),
            CG(compiler_options),
            {filled(ZEND_STR_AUTOGLOBAL_SERVER), filled(ZEND_STR_AUTOGLOBAL_ENV), filled(ZEND_STR_AUTOGLOBAL_REQUEST)}};
    }
    bool operator==(const Circumstances&) const = default;

    zend_long precision;
    std::uint32_t options;
    std::array<bool, 3> superglobals;
};

struct KnownFile {
    FileIdentity identity;
    Circumstances circumstances;
    std::uint64_t lastChild;
    bool isLocal;
    bool cacheable = false;
    bool stored = false;
    std::pmr::string className;
    std::pmr::vector<std::pmr::string> functions;
};

/// Lives in memory that a template shares with its children, of which one runs at a time.
struct Ledger {
    static constexpr std::size_t kBytes = std::size_t{32} << 20;

    std::pmr::monotonic_buffer_resource memory{this + 1, kBytes - sizeof(Ledger), std::pmr::null_memory_resource()};
    std::pmr::unordered_map<std::string_view, KnownFile> files{&memory};
    std::uint64_t children = 0;
    bool inUse = false;
};

Ledger* ledger = nullptr;

decltype(zend_compile_file) plainCompile = nullptr;
decltype(zend_compile_file) opcacheCompile = nullptr;
decltype(zend_stream_open_function) plainOpen = nullptr;
decltype(zend_resolve_path) plainResolve = nullptr;
zend_ast_process_t nextAstProcess = nullptr;

/// The file that is being compiled for the first time, until its syntax tree has been seen.
KnownFile* fileUnderStudy = nullptr;
KnownFile* studiedFile = nullptr;
zend_file_handle* handleWithPath = nullptr;
std::uint64_t errorsSoFar = 0;

void countError(int /*type*/, zend_string* /*file*/, std::uint32_t /*line*/, zend_string* /*message*/) {
    ++errorsSoFar;
}

void studySyntaxTree(zend_ast* tree) {
    KnownFile* file = std::exchange(fileUnderStudy, nullptr);
    try {
        // With several classes in a file, opcache declares some of them earlier than PHP does.
        if (const Declarations found = file != nullptr ? Declarations::of(tree) : Declarations();
            file != nullptr && found.classes.size() <= 1 && !found.haltsCompiler) {
            file->className = found.classes.empty() ? "" : found.classes.front();
            file->functions.assign(found.functions.begin(), found.functions.end());
            studiedFile = file;
        }
    } catch (const std::bad_alloc&) {
        // The ledger is full, and the file stays uncached.
    }
    if (nextAstProcess != nullptr) {
        nextAstProcess(tree);
    }
}

/// Null if the file is too new, or the ledger is full.
KnownFile* addFile(const IncludedFile& included) {
    if (included.isTooNew()) {
        return nullptr;
    }
    try {
        const std::string_view path = included.path();
        auto* key = static_cast<char*>(ledger->memory.allocate(path.size(), 1));
        path.copy(key, path.size());
        KnownFile file{.identity = FileIdentity(included.facts),
                       .circumstances = Circumstances::now(),
                       .lastChild = ledger->children,
                       .isLocal = included.isLocal(),
                       .className = std::pmr::string(&ledger->memory),
                       .functions = std::pmr::vector<std::pmr::string>(&ledger->memory)};
        return &ledger->files.emplace(std::string_view(key, path.size()), std::move(file)).first->second;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

KnownFile* findFile(const IncludedFile& included) {
    const auto known = ledger->files.find(included.path());
    return known != ledger->files.end() ? &known->second : nullptr;
}

/// Opcache would keep a warning from the script's error handler, so a file that raises one stays uncached.
zend_op_array* compileAndStudy(KnownFile* file, zend_file_handle* handle, int type) {
    const std::uint64_t errorsBefore = errorsSoFar;
    fileUnderStudy = file;
    studiedFile = nullptr;
    zend_op_array* code = plainCompile(handle, type);
    fileUnderStudy = nullptr;
    if (file != nullptr) {
        file->cacheable = code != nullptr && studiedFile == file && errorsSoFar == errorsBefore;
    }
    return code;
}

/// PHP puts off the declaration of a class that exists until it is reached. Opcache fails at once.
bool declaresOnlyNewNames(const KnownFile& file) {
    const auto isIn = [](const zend_array* table, const std::pmr::string& name) {
        return zend_hash_str_exists(table, name.data(), name.size());
    };
    return !isIn(CG(class_table), file.className) &&
           std::ranges::none_of(file.functions, [&](const auto& name) { return isIn(CG(function_table), name); });
}

/// A second inclusion in one process gets anonymous classes and static variables of its own.
bool compilesAlike(const KnownFile& file, const IncludedFile& included) {
    return file.cacheable && file.lastChild != ledger->children && file.identity == FileIdentity(included.facts) &&
           file.circumstances == Circumstances::now() && declaresOnlyNewNames(file);
}

/// Opcache opens a file with this to learn its path, and once more if it must read it after all.
zend_result openForOpcache(zend_file_handle* handle) {
    if (handle != std::exchange(handleWithPath, nullptr)) {
        if (zend_string* path = std::exchange(handle->opened_path, nullptr)) {
            zend_string_release(path);
        }
        return plainOpen(handle);
    }
    return SUCCESS;
}

/// PHP may bail out of this, so it holds nothing that has a destructor.
zend_op_array* compileThroughLedger(zend_file_handle* handle, int type) {
    fileUnderStudy = nullptr;
    if (ledger == nullptr || handle->primary_script || CG(multibyte) ||
        view(handle->filename).find(".phar") != std::string_view::npos) {
        return plainCompile(handle, type);
    }
    if (handle->type == ZEND_HANDLE_FILENAME) {
        const auto named = IncludedFile::named(handle->filename);
        if (KnownFile* file = named ? findFile(*named) : nullptr;
            file != nullptr && file->stored && file->isLocal && compilesAlike(*file, *named)) {
            file->lastChild = ledger->children;
            handle->opened_path = zend_string_init(named->path().data(), named->path().size(), false);
            handleWithPath = handle;
            // The stream would have taken a resource id.
            ++EG(regular_list).nNextFreeElement;
            return opcacheCompile(handle, type);
        }
        if (zend_stream_open(handle) != SUCCESS) {
            if (EG(exception) == nullptr) {
                zend_message_dispatcher(type == ZEND_REQUIRE ? ZMSG_FAILED_REQUIRE_FOPEN : ZMSG_FAILED_INCLUDE_FOPEN,
                                        ZSTR_VAL(handle->filename));
            }
            return nullptr;
        }
    }
    const auto opened = IncludedFile::opened(handle);
    KnownFile* file = opened ? findFile(*opened) : nullptr;
    if (file == nullptr) {
        return compileAndStudy(opened ? addFile(*opened) : nullptr, handle, type);
    }
    const bool alike = compilesAlike(*file, *opened);
    file->lastChild = ledger->children;
    file->stored |= alike;
    return (alike ? opcacheCompile : plainCompile)(handle, type);
}

/// Also what a process does that the test has forked, which would be a second writer.
void stopUsingCodeCache() {
    ledger = nullptr;
    zend_inheritance_cache_get = nullptr;
    zend_inheritance_cache_add = nullptr;
}

/// Whether an extension edits, watches or counts compiled code, which opcache shares and makes read-only.
bool compiledCodeIsWatched() {
    return zend_execute_ex != execute_ex || ZEND_OBSERVER_ENABLED ||
           zend_hash_str_exists(&module_registry, ZEND_STRL("uopz")) ||
           zend_hash_str_exists(&module_registry, ZEND_STRL("runkit7"));
}

}  // namespace

void rememberPlainCompiler() {
    plainCompile = zend_compile_file;
    plainOpen = std::exchange(zend_stream_open_function, openForOpcache);
    plainResolve = zend_resolve_path;
}

void openCodeCache() {
    opcacheCompile = std::exchange(zend_compile_file, compileThroughLedger);
    zend_stream_open_function = plainOpen;
    zend_resolve_path = plainResolve;
    void* memory =
        mmap(nullptr, Ledger::kBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED || compiledCodeIsWatched()) {
        stopUsingCodeCache();
        return;
    }
    ledger = new (memory) Ledger();
    nextAstProcess = std::exchange(zend_ast_process, studySyntaxTree);
    zend_observer_error_register(countError);
}

void enterCodeCache() {
    if (ledger != nullptr) {
        ++ledger->children;
        ledger->inUse = true;
        pthread_atfork(nullptr, nullptr, stopUsingCodeCache);
    }
}

void leaveCodeCache() {
    if (ledger != nullptr) {
        ledger->inUse = false;
    }
}

bool codeCacheIsDamaged() {
    return ledger != nullptr && ledger->inUse;
}

}  // namespace tandem::warm
