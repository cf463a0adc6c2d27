//! What a folder, or a Gmail label, is for. Most programs translate the names.

use std::collections::HashMap;
use std::sync::LazyLock;

use spamlab_corpus::Label;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FolderRole {
    Inbox,
    /// Mail that was received and kept. Gmail's "All Mail" holds sent mail too.
    Archive,
    Junk,
    /// Sent mail, drafts, trash and chats, with the reason for leaving them out.
    LeftOut(&'static str),
}

/// The order of the names in each of [`LANGUAGES`].
const ROLES: [FolderRole; 6] = [
    FolderRole::Inbox,
    FolderRole::Archive,
    FolderRole::Junk,
    FolderRole::LeftOut("it is sent mail"),
    FolderRole::LeftOut("it is a draft"),
    FolderRole::LeftOut("it is in the trash"),
];

/// The names are in a [`Label`]'s normal form, in which the Turkish İ is an i and a further dot.
const LANGUAGES: [[&str; 6]; 20] = [
    [
        "inbox",
        "archive|archives|archived|archived mail|all mail",
        "spam|junk|junk mail|junk email|junk e-mail|bulk|bulk mail",
        "sent|sent mail|sent-mail|sent items|sent messages",
        "draft|drafts|outbox|templates|unsent messages",
        "trash|bin|deleted|deleted items|deleted messages",
    ],
    [
        "posteingang",
        "archiv|archiviert|alle nachrichten",
        "junk-e-mail|spamverdacht",
        "gesendet|gesendete elemente|gesendete objekte",
        "entwürfe|postausgang",
        "papierkorb|gelöscht|gelöschte elemente|gelöschte objekte",
    ],
    [
        "boîte de réception",
        "archivé|archivés|tous les messages",
        "indésirable|indésirables|courrier indésirable|courriers indésirables|pourriel|pourriels",
        "envoyé|envoyés|messages envoyés|éléments envoyés",
        "brouillon|brouillons|boîte d'envoi",
        "corbeille|éléments supprimés",
    ],
    [
        "recibidos|bandeja de entrada",
        "archivo|archivado|archivados|todos",
        "correo no deseado|no deseado|correo basura",
        "enviado|enviados|elementos enviados",
        "borradores|bandeja de salida",
        "papelera|elementos eliminados",
    ],
    [
        "posta in arrivo",
        "archivio|archiviati|tutti i messaggi",
        "posta indesiderata|indesiderata",
        "inviata|inviati|posta inviata",
        "bozze|posta in uscita",
        "cestino|posta eliminata",
    ],
    [
        "caixa de entrada",
        "arquivo|arquivos|arquivo morto|arquivado|todos os e-mails|todo o correio",
        "lixo eletrônico|lixo eletrónico",
        "enviado|enviados|e-mails enviados|itens enviados",
        "rascunhos|caixa de saída",
        "lixeira|lixo|itens excluídos",
    ],
    [
        "postvak in",
        "archief|gearchiveerd|alle e-mail|alle berichten",
        "ongewenste e-mail",
        "verzonden|verzonden berichten|verzonden items",
        "concepten|postvak uit",
        "prullenbak|verwijderde items",
    ],
    [
        "odebrane|skrzynka odbiorcza",
        "archiwum|wszystkie",
        "wiadomości-śmieci",
        "wysłane|elementy wysłane",
        "wersje robocze",
        "kosz|elementy usunięte",
    ],
    [
        "gelen kutusu",
        "arşiv|tüm postalar",
        "gereksiz e-posta|i\u{307}stenmeyen|i\u{307}stenmeyen e-posta",
        "gönderilmiş postalar|gönderilmiş öğeler",
        "taslaklar",
        "çöp kutusu|silinmiş öğeler",
    ],
    [
        "входящие",
        "архив|вся почта",
        "спам|нежелательная почта",
        "отправленные",
        "черновики|исходящие",
        "корзина|удаленные|удалённые",
    ],
    ["saapuneet", "arkisto", "roskaposti", "lähetetyt", "luonnokset", "roskakori"],
    ["inkorg|inkorgen", "arkiv", "skräppost", "skickat", "utkast", "papperskorg|papperskorgen"],
    [
        "indbakke",
        "arkiv",
        "uønsket mail|uønsket post",
        "sendt|sendt post",
        "kladder|udbakke",
        "papirkurv|slettet post",
    ],
    [
        "innboks",
        "arkiv",
        "søppelpost",
        "sendt|sendte elementer",
        "kladd|utkast|utboks",
        "papirkurv|slettede elementer",
    ],
    [
        "doručená pošta",
        "archiv",
        "nevyžádaná pošta",
        "odeslaná pošta|odeslané",
        "koncepty",
        "koš|odstraněná pošta",
    ],
    ["вхідні", "архів|уся пошта", "спам|небажана пошта", "надіслані", "чернетки", "кошик|видалені"],
    [
        "受信トレイ",
        "アーカイブ|すべてのメール",
        "迷惑メール",
        "送信済み|送信済みメール|送信済みアイテム",
        "下書き",
        "ゴミ箱|削除済みアイテム",
    ],
    [
        "收件箱",
        "存档|归档|所有邮件",
        "垃圾邮件|垃圾箱",
        "已发送|已发邮件",
        "草稿|草稿箱",
        "已删除|已删除邮件",
    ],
    ["收件匣", "封存|全部郵件", "垃圾郵件", "寄件備份", "草稿", "垃圾桶"],
    [
        "받은편지함",
        "보관|전체보관함",
        "스팸함|스팸메일함|스팸편지함|정크 메일",
        "보낸편지함",
        "임시보관함",
        "휴지통",
    ],
];

/// Each name's role, and a bit for each of [`LANGUAGES`] that uses it.
static NAMES: LazyLock<HashMap<&str, (FolderRole, u32)>> = LazyLock::new(|| {
    let mut all = HashMap::new();
    for (language, lists) in LANGUAGES.iter().enumerate() {
        for (&role, names) in ROLES.iter().zip(lists) {
            for name in names.split('|') {
                let (_, languages) = all.entry(name).or_insert((role, 0));
                *languages |= 1 << language;
            }
        }
    }
    all
});

/// `name` must be normalised as a [`Label`] is.
pub(crate) fn of(name: &str) -> Option<FolderRole> {
    let chat = matches!(name, "chat" | "chats").then_some(FolderRole::LeftOut("it is a chat"));
    chat.or_else(|| Some(NAMES.get(name)?.0))
}

/// Thunderbird writes `Sent-1` where a name is taken, and Pine `sent-mail-2024`.
pub(crate) fn of_folder(name: &Label) -> Option<FolderRole> {
    let name = name.as_str().replace('_', " ");
    of(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == ' '))
}

/// Whether two names are known, and no language has both.
pub(crate) fn differ_in_language(one: &Label, other: &Label) -> bool {
    let known = NAMES.get(one.as_str()).zip(NAMES.get(other.as_str()));
    known.is_some_and(|((_, first), (_, second))| first & second == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_kept_in_normal_form() {
        NAMES.keys().for_each(|name| assert_eq!(Label::new(name).as_str(), *name));
    }
}
