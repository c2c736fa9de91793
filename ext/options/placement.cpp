#include "ext/options/placement.h"

#include "ext/engine/class_name.h"

namespace tandem {

Placement placementOfExtension(std::string_view className, const Placements& overrides) {
    static const Placements known{
        {R"(DAMA\DoctrineTestBundle\PHPUnit\PHPUnitExtension)", Placement::Worker},
        {R"(Ergebnis\PHPUnit\SlowTestDetector\Extension)", Placement::Parent},
        {R"(Qameta\Allure\PHPUnit\AllureExtension)", Placement::Worker},
        {R"(Symfony\Bridge\PhpUnit\SymfonyExtension)", Placement::Worker},
        {R"(Zenstruck\Foundry\PHPUnit\FoundryExtension)", Placement::Worker},
    };
    const std::string wanted = lowerCaseClassName(className);
    for (const Placements* table : {&overrides, &known}) {
        for (const auto& [name, placement] : *table) {
            if (lowerCaseClassName(name) == wanted) {
                return placement;
            }
        }
    }
    return Placement::Both;
}

}  // namespace tandem
