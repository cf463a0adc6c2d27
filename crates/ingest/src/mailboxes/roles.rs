//! What a folder, or a Gmail label, is for. Some programs translate the names.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Inbox,
    Junk,
    /// Not mail that was received and kept: the reason.
    LeftOut(&'static str),
}

const NAMES: [(Role, &str); 6] = [
    (
        Role::Inbox,
        "inbox|posteingang|boîte de réception|recibidos|bandeja de entrada|posta in arrivo|\
         caixa de entrada|postvak in|odebrane|gelen kutusu|входящие|受信トレイ|收件箱|받은편지함",
    ),
    (
        Role::Junk,
        "spam|junk|junk mail|junk email|junk e-mail|junk-e-mail|bulk|bulk mail|spamverdacht|\
         indésirables|courrier indésirable|pourriel|correo no deseado|posta indesiderata|\
         lixo eletrônico|ongewenste e-mail|roskaposti|skräppost|спам|迷惑メール|垃圾邮件|垃圾郵件|스팸함",
    ),
    (
        Role::LeftOut("it is sent mail"),
        "sent|sent mail|sent-mail|sent items|sent messages|gesendet|gesendete elemente|\
         gesendete objekte|envoyés|messages envoyés|éléments envoyés|enviados|elementos enviados|\
         inviati|posta inviata|verzonden|wysłane|отправленные|送信済み|已发送|已发邮件|보낸편지함",
    ),
    (
        Role::LeftOut("it is a draft"),
        "draft|drafts|outbox|templates|unsent messages|entwürfe|postausgang|brouillons|borradores|\
         bozze|rascunhos|concepten|черновики|下書き|草稿|임시보관함",
    ),
    (
        Role::LeftOut("it is in the trash"),
        "trash|bin|deleted|deleted items|deleted messages|papierkorb|gelöschte elemente|corbeille|\
         éléments supprimés|papelera|elementos eliminados|cestino|lixeira|prullenbak|kosz|корзина|\
         ゴミ箱|已删除邮件|휴지통",
    ),
    (Role::LeftOut("it is a chat"), "chat|chats"),
];

/// `name` is in lower case.
pub(crate) fn of(name: &str) -> Option<Role> {
    NAMES.iter().find(|(_, names)| names.split('|').any(|known| known == name)).map(|known| known.0)
}

/// Thunderbird writes `Sent-1` where a name is taken, and Pine `sent-mail-2024`.
pub(crate) fn of_folder(name: &str) -> Option<Role> {
    of(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').replace('_', " ").trim_end())
}
