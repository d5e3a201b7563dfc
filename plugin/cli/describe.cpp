// Writes the man page and the bash completion, during the build.
#include <algorithm>
#include <fstream>
#include <set>

#include "core/system/version.hpp"
#include "plugin/cli/options.hpp"

namespace pairwave::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '-' ? std::string("\\-") : std::string(1, c);
  return escaped;
}

void write_man_page(std::ostream& out) {
  out << ".TH PAIRWAVE 1 \"\" \"pairwave " << version() << "\"\n.SH NAME\npairwave \\- " << kTagline
      << "\n.SH SYNOPSIS\n";
  for (const CommandHelp& command : commands()) {
    out << ".TP\n\\fBpairwave " << command.name << "\\fR " << roff(command.arguments) << '\n'
        << roff(command.help) << '\n';
  }
  out << ".SH OPTIONS\n";
  for (const OptionGroup& group : option_groups()) {
    out << ".SS " << roff(group.title) << '\n';
    for (const Option& option : group.options) {
      const std::string letter = option.letter != 0 ? std::string{'-', option.letter, ',', ' '} : "";
      out << ".TP\n\\fB" << roff(letter + "--" + option.name) << "\\fR \\fI" << roff(option.value.name) << "\\fR\n"
          << roff(option.help) << '\n';
    }
  }
  out << ".SH EXAMPLES\n.nf\n";
  for (const std::string_view example : kExamples) out << roff("pairwave " + std::string(example)) << '\n';
  out << ".fi\n";
  out << ".SH EXIT STATUS\n" << kExitStatuses << '\n';
}

void write_completion(std::ostream& out) {
  std::string names;
  out << "# bash completion for pairwave\n_pairwave() {\n  local word=${COMP_WORDS[COMP_CWORD]} choices=\n"
         "  case ${COMP_WORDS[COMP_CWORD - 1]} in\n";
  for (const OptionGroup& group : option_groups()) {
    for (const Option& option : group.options) {
      names += " --" + option.name;
      if (option.value.choices.empty()) continue;
      std::string choices;
      for (const std::string& choice : option.value.choices) choices += (choices.empty() ? "" : " ") + choice;
      out << "    --" << option.name << (option.letter != 0 ? std::string{'|', '-', option.letter} : "")
          << ") choices='" << choices << "' ;;\n";
    }
  }
  out << "    *) [[ $word == -* ]] && choices='" << names << "' ;;\n  esac\n  ((COMP_CWORD == 1)) && choices='";
  std::set<std::string_view> seen;
  for (const CommandHelp& command : commands()) {
    if (seen.insert(command.name).second) out << command.name << ' ';
  }
  out << "--help --version'\n  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n}\n"
         "complete -o default -F _pairwave pairwave\n";
}

}  // namespace
}  // namespace pairwave::cli

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ofstream man_page(argv[1]);
  std::ofstream completion(argv[2]);
  pairwave::cli::write_man_page(man_page);
  pairwave::cli::write_completion(completion);
  return man_page.flush() && completion.flush() ? 0 : 1;
}
