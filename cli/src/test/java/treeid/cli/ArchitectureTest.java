package treeid.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
                .layer("support")
                .definedBy("treeid.support..")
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
                .layer("diagnostics")
                .definedBy("treeid.diagnostics..")
                .layer("lab")
                .definedBy("treeid.lab..")
                .layer("cli")
                .definedBy("treeid.cli..")
                .whereLayer("support")
                .mayNotAccessAnyLayer()
                .whereLayer("phy")
                .mayOnlyAccessLayers("support")
                .whereLayer("check")
                .mayNotAccessAnyLayer()
                .whereLayer("tree")
                .mayOnlyAccessLayers("phy", "support")
                .whereLayer("contention")
                .mayOnlyAccessLayers("tree", "phy", "check", "support")
                .whereLayer("serial")
                .mayOnlyAccessLayers("tree", "phy", "support")
                .whereLayer("diagnostics")
                .mayOnlyAccessLayers("serial", "tree", "phy", "support")
                .whereLayer("lab")
                .mayOnlyAccessLayers("check", "phy", "support")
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
                .doNotHaveSimpleName("NodeHistory")
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "it is a member of PhyState",
                        access -> access.getTargetOwner().isEquivalentTo(PhyState.class)))
                .check(CODE);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    /** A capture's format spells its options as flags. */
    @Test
    void librariesKnowNoFlags() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(".."))) {
            List<Path> sources = files.filter(
                            file -> file.toString().matches("\\.\\./(?!cli/)[\\w-]+/src/main/.*\\.java")
                                    && !file.endsWith("CaptureOptions.java"))
                    .toList();
            assertThat(sources).hasSizeGreaterThan(300);
            for (Path source : sources)
                assertThat(source)
                        .content()
                        .as("%s", source)
                        .doesNotContainPattern("(?m)^[^\"\\n]*\"[^\"\\n]*(?<![\\w-])--[a-z]{2}");
        }
    }
}
