package treeid.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import treeid.phy.PhyState;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("treeid");

    @Test
    void dependenciesRunOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("phy")
                .definedBy("treeid.phy..")
                .layer("tree")
                .definedBy("treeid.tree..")
                .layer("check")
                .definedBy("treeid.check..")
                .layer("contention")
                .definedBy("treeid.contention..")
                .layer("serial")
                .definedBy("treeid.serial..")
                .layer("lab")
                .definedBy("treeid.lab..")
                .layer("cli")
                .definedBy("treeid.cli..")
                .whereLayer("phy")
                .mayNotAccessAnyLayer()
                .whereLayer("check")
                .mayNotAccessAnyLayer()
                .whereLayer("tree")
                .mayOnlyAccessLayers("phy")
                .whereLayer("contention")
                .mayOnlyAccessLayers("tree", "phy", "check")
                .whereLayer("serial")
                .mayOnlyAccessLayers("contention", "tree", "phy")
                .whereLayer("lab")
                .mayOnlyAccessLayers("check", "phy")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CODE);
        slices().matching("treeid.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void librariesNeverPrintOrExit() {
        noClasses()
                .that()
                .resideOutsideOfPackage("treeid.cli..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CODE);
    }

    @Test
    void engineKnowsNoStateOfTheProtocol() {
        noClasses()
                .that()
                .resideInAPackage("treeid.phy.engine")
                .and()
                .doNotHaveSimpleName("StateHistory")
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "it is a member of PhyState",
                        access -> access.getTargetOwner().isEquivalentTo(PhyState.class)))
                .check(CODE);
    }
}
